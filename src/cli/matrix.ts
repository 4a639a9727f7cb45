import type { Command } from 'commander';

export function addMatrix(_program: Command): void {}
