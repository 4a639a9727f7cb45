import { convertIndexedToRgb, decode } from 'fast-png';
import { expect, test } from 'vitest';
import { Grid } from '../../src/index.ts';
import { gridPicture } from '../../src/report/grid-picture.ts';
import { gridText } from '../../src/report/grid-text.ts';

const grid = Grid.parse('0 0 0 2\n0 1 0 3\n-1 0 0 1', { costs: { 3: 4 } });
const path = grid.route([0, 1], [2, 1]).cells;

test('text shows the path, the terrain and the numbers of buildings', () => {
  expect(gridText(grid, { path, comparison: [[2, 2]] })).toBe('***G\nA#B;\n .+#');
  expect(gridText(grid, { buildings: grid.buildings() })).toBe(' . . . G\n . 1 . ;\n   . . 2');
});

test('the picture shows each cell in its place', async () => {
  const png = decode(await gridPicture(grid, { path }));
  const scale = png.width / grid.width;
  const pixels = convertIndexedToRgb(png);
  const middleOf = (x, y) => {
    const at = 3 * ((y + 0.5) * scale * png.width + (x + 0.5) * scale);
    return [...pixels.subarray(at, at + 3)];
  };
  expect(png.height).toBe(3 * scale);
  expect(middleOf(1, 0)).toEqual([220, 60, 30]);
  expect(middleOf(1, 1)).toEqual([52, 58, 70]);
  expect(middleOf(1, 2)).toEqual([255, 255, 255]);
  expect(middleOf(3, 1)[2]).toBeLessThan(200);
});
