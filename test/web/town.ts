import { writeFileSync } from 'node:fs';
import { collection, line } from '../helpers/maps.ts';

export const MARKUP = '<img src=x onerror="document.title=1"><b>Bold</b> & Co';

const range = Array.from({ length: 11 }, (_, i) => i);

/** Streets one unit apart from (0, 0) to (10, 10), with main roads round them, and a lane just beyond a gap. */
export const TOWN = collection(
  ...range.flatMap((i) => {
    const highway = i % 10 === 0 ? 'secondary' : 'residential';
    const [row, column] = [range.map((j) => [j, i]), range.map((j) => [i, j])];
    return [
      line(row, { highway, name: i === 5 ? MARKUP : `Row ${i}` }),
      line(column, { highway, name: `Column ${i}` }),
    ];
  }),
  line(
    [10.05, 13].map((x) => [x, 5]),
    { highway: 'residential', name: 'Far Lane' },
  ),
);

export function writeTown(scratch) {
  writeFileSync(scratch('town.geojson'), JSON.stringify(TOWN));
  return scratch('town.geojson');
}
