import type { Cell } from '../../grid/cells.ts';
import type { MazeOptions } from '../../grid/maze.ts';
import { describeWay, type GridFlags, openGrid, show } from './shared.ts';

export async function maze(source: string, flags: GridFlags & MazeOptions & { from?: Cell; to?: Cell }): Promise<void> {
  const grid = await openGrid(source, flags, [flags.from, flags.to]);
  const walk = grid.maze(flags);
  const summary = `${describeWay(walk.cells)}, along ${walk.cells.length} cells (${flags.search})`;
  await show(grid, { summary, json: walk, drawing: { path: walk.cells } }, flags);
}
