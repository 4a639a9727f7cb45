import type { Command } from 'commander';

export function addGrid(_program: Command): void {}
