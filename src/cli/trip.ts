import type { Command } from 'commander';

export function addTrip(_program: Command): void {}
