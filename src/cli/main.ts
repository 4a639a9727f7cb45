#!/usr/bin/env node
import { readAhead } from './read-ahead.ts';

const [, , , map] = process.argv;
if (map?.endsWith('.wayloom')) readAhead(map);
void import('./program.ts').then(({ run }) => run());
