#!/usr/bin/env node
import { readAhead } from './read-ahead.ts';

const [, , , map] = process.argv;
const early = map?.endsWith('.wayloom') ? readAhead(map) : undefined;
void import('./program.ts').then(({ run }) => run(early));
