import { MAZE_OPTIONS, type MazeOptions } from '../../grid/options.ts';
import { pick } from '../../options.ts';
import type { GridFlags } from './flags.ts';
import { describeWay, openGrid, show } from './shared.ts';

export async function maze(source: string, flags: GridFlags & MazeOptions): Promise<void> {
  const grid = await openGrid(source, flags, [flags.from, flags.to]);
  const walk = grid.maze(pick(MAZE_OPTIONS, flags));
  const summary = `${describeWay(walk.cells)}, along ${walk.cells.length} cells (${flags.search ?? MAZE_OPTIONS.search.default})`;
  await show(grid, { summary, json: walk, drawing: { path: walk.cells } }, flags);
}
