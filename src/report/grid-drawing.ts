// What the text and the picture of a grid share.
import type { Buildings } from '../grid/buildings.ts';
import type { Cell } from '../grid/cells.ts';
import type { Grid } from '../grid/grid.ts';

export interface GridDrawing {
  /** The cells of a route or a walk. */
  path?: ReadonlyArray<Readonly<Cell>>;
  /** A second path, drawn beneath the first. */
  comparison?: ReadonlyArray<Readonly<Cell>>;
  /** Shows each building's number. */
  buildings?: Buildings;
}

/** Gives how dear a walkable cell is among those of the grid, from 0 to 1 on a logarithmic scale. */
export function terrainShade(grid: Grid): (cell: Cell) => number {
  let [least, most] = [Infinity, 0];
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const cost = grid.costAt([x, y]);
      if (cost === Infinity) continue;
      least = Math.min(least, cost);
      most = Math.max(most, cost);
    }
  }
  return (cell) => (most > least ? Math.log(grid.costAt(cell) / least) / Math.log(most / least) : 0);
}
