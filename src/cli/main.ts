#!/usr/bin/env node
import { readAhead } from '../node/read-ahead.ts';

const [, , , map] = process.argv;
if (map?.endsWith('.wayloom')) readAhead(map);
await import('./program.ts');
