import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Grid, parseScenarios } from '../../src/index.ts';
import { costsOf, expectSound } from '../helpers/grids.ts';
import { dataFile } from '../helpers/maps.ts';

const MAPS = ['64room_000', '8room_000', 'berlin_0_256', 'maze512-32-0', 'random512-35-0', 'shanghai_0_1024'];

test.each(MAPS)('every tenth scenario of %s has its optimal length', (name) => {
  const read = (ending) => readFileSync(dataFile('grid', name + ending), 'utf8');
  const grid = Grid.parse(read('.map'));
  const costs = costsOf(grid);
  const sample = parseScenarios(read('.map.scen')).filter((_, i) => i % 10 === 0);
  expect(sample.length).toBeGreaterThan(90);
  sample.forEach(({ from, to, length }, i) => {
    const route = grid.route(from, to, { diagonals: true });
    expect(Math.abs(route.cost - length)).toBeLessThan(0.01);
    expectSound(costs, route, from, to, true);
    if (i % 40 !== 0) return;
    expect(grid.route(from, to, { diagonals: true, algorithm: 'astar' }).cost).toBeCloseTo(route.cost, 6);
    expect(grid.route(from, to).cost).toBe(grid.maze({ from, to, search: 'breadth-first' }).steps);
  });
});
