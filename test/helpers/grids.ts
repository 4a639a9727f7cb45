import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { Grid } from '../../src/index.ts';

export const CAMPUS = 'data/campus.txt';
export const campus = () => Grid.parse(readFileSync(CAMPUS, 'utf8'));

/** The costs of all cells, as `rows[y][x]`. */
export const costsOf = (grid) =>
  Array.from({ length: grid.height }, (_, y) => Array.from({ length: grid.width }, (_, x) => grid.costAt([x, y])));

export const gridOf = (costs) => Grid.fromArray(costs, { numbersAreCosts: true });

/** Rows of costs drawn from `choices`. */
export const costRows = (choices, maxWidth = 14, maxHeight = 14) =>
  fc.tuple(fc.integer({ min: 1, max: maxWidth }), fc.integer({ min: 1, max: maxHeight })).chain(([width, height]) => {
    const row = fc.array(fc.noBias(fc.constantFrom(...choices)), { minLength: width, maxLength: width });
    return fc.array(row, { minLength: height, maxLength: height });
  });

function stepCost(costs, [x, y], [nextX, nextY], diagonals) {
  const at = (column, row) => costs[row]?.[column] ?? Infinity;
  const [dx, dy] = [Math.abs(nextX - x), Math.abs(nextY - y)];
  if (dx + dy === 1) return at(nextX, nextY);
  const isOpen = diagonals && dx === 1 && dy === 1 && at(nextX, y) < Infinity && at(x, nextY) < Infinity;
  return isOpen ? Math.SQRT2 * at(nextX, nextY) : Infinity;
}

/** The least cost from one cell to each, by relaxing until nothing changes. */
export function referenceCosts(costs, from, diagonals) {
  const best = costs.map((row) => row.map(() => Infinity));
  best[from[1]][from[0]] = 0;
  const changed = [from];
  for (const [x, y] of changed) {
    for (let nextY = y - 1; nextY <= y + 1; nextY++) {
      for (let nextX = x - 1; nextX <= x + 1; nextX++) {
        const cost = best[y][x] + stepCost(costs, [x, y], [nextX, nextY], diagonals);
        if (!(cost < best[nextY]?.[nextX] - 1e-9)) continue;
        best[nextY][nextX] = cost;
        changed.push([nextX, nextY]);
      }
    }
  }
  return best;
}

/** Checks that a path is unbroken, free, joins the two cells and costs what it says. */
export function expectSound(costs, { cost, cells }, from, to, diagonals) {
  expect([cells[0], cells.at(-1)]).toEqual([from, to]);
  const walked = cells.slice(1).reduce((sum, cell, i) => sum + stepCost(costs, cells[i], cell, diagonals), 0);
  expect(walked).toBeCloseTo(cost, 6);
}
