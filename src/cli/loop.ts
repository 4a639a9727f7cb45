import type { Command } from 'commander';

export function addLoop(_program: Command): void {}
