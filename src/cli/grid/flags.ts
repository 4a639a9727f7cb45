import { LEGEND_OPTIONS } from '../../grid/options.ts';
import { boolean, described, integer, number, type OptionsOf } from '../../options.ts';
import { file } from '../flags.ts';

/** What every grid command takes. */
export const GRID_FLAGS = {
  ...described(
    {
      ...LEGEND_OPTIONS,
      blocked: number(
        0,
        1,
      )({ help: 'for a random grid: the share of blocked cells (default: a third)', argument: 'share' }),
      gridSeed: integer(0)({ help: 'for a random grid: fixes its cells (default: 1)' }),
    },
    { group: 'Reading the grid' },
  ),
  draw: boolean({ help: 'draw the result as text', excludes: ['json'] }),
  json: boolean({ help: 'print the result as JSON' }),
  output: file('draw the result to a .png or .txt, or write it to a .json'),
};
export type GridFlags = OptionsOf<typeof GRID_FLAGS>;
