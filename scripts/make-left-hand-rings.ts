// Writes src/network/left-hand-rings.ts. The package that it comes from is too large and slow to load for one answer.
import { writeFileSync } from 'node:fs';
import { borders, driveSide } from '@rapideditor/country-coder';
import { featureCollection, union } from '@turf/turf';
import type { Feature, MultiPolygon } from 'geojson';

const regions = borders.features.filter(({ geometry, properties }) => geometry && driveSide(properties.id) === 'left');
const merged = union(featureCollection(regions as unknown as Array<Feature<MultiPolygon>>)) as Feature<MultiPolygon>;
const rows = merged.geometry.coordinates.flat().map((ring) => {
  const numbers = ring.flat().map((degrees) => Math.round(degrees * 1e4));
  const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, at) => at % 2 === axis));
  const steps = numbers.map((value, at) => (value - (numbers[at - 2] ?? 0)).toString(36)).join(' ');
  return `  [${[Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)].join(', ')}, '${steps}'],`;
});
writeFileSync(
  'src/network/left-hand-rings.ts',
  `// Written by scripts/make-left-hand-rings.ts, from the borders of @rapideditor/country-coder (ISC licence).

/** Where traffic keeps left, in ten-thousandths of a degree: each ring's bounds, then its steps in base 36. */
// biome-ignore format: one ring a line
export const LEFT_HAND_RINGS: ReadonlyArray<readonly [number, number, number, number, string]> = [
${rows.join('\n')}
];
`,
);
