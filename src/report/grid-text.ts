import type { Cell } from '../grid/cells.ts';
import type { Grid } from '../grid/grid.ts';
import { type GridDrawing, terrainShade } from './grid-drawing.ts';

const KINDS = { gate: 'G', blocked: '#', outside: ' ' };
/** From the cheapest ground to the dearest. */
const TERRAIN = '.,:;';

/** One character for each cell, or a padded field where buildings are numbered. A path runs from A to B along `*`. */
export function gridText(grid: Grid, { path = [], comparison = [], buildings }: GridDrawing = {}): string {
  // This refuses a cell that is off the map.
  for (const cell of [...path, ...comparison]) grid.kindAt(cell);
  const marks = Array.from({ length: grid.height }, (): string[] => []);
  for (const [x, y] of comparison) marks[y][x] = '+';
  path.forEach(([x, y], at) => {
    marks[y][x] = at === 0 ? 'A' : at === path.length - 1 ? 'B' : '*';
  });
  const shade = terrainShade(grid);
  const ground = (cell: Cell): string => {
    const kind = grid.kindAt(cell);
    return kind === 'free' ? TERRAIN[Math.ceil(shade(cell) * (TERRAIN.length - 1))] : KINDS[kind];
  };
  const fieldWidth = buildings ? String(buildings.count).length + 1 : 1;
  const field = (x: number, y: number): string =>
    String(buildings?.numberAt([x, y]) || marks[y][x] || ground([x, y])).padStart(fieldWidth);
  const line = (y: number): string => Array.from({ length: grid.width }, (_, x) => field(x, y)).join('');
  return marks.map((_, y) => line(y).trimEnd()).join('\n');
}
