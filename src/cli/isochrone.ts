import type { Command } from 'commander';

export function addIsochrone(_program: Command): void {}
