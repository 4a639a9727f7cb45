import type { ComparedAlgorithm } from '../../services/compare/index.ts';
import { escapeMarkup } from '../text.ts';
import { countAxis, type Frame, gapAxis, grid, timeAxis } from './axes.ts';
import { colourOf, element, label, pathData, svg } from './svg.ts';
import { formatFigure, formatGap } from './tables.ts';

const WIDTH = 560;
const HEIGHT = 330;
const FRAME = { width: WIDTH, height: HEIGHT, left: 66, right: WIDTH - 18, top: 14, bottom: HEIGHT - 40 };
const LINE_HEIGHT = 13;

/** Mean gap against mean time, a dot for each algorithm. */
export function qualityChart(algorithms: ComparedAlgorithm[]): string {
  const x = timeAxis(
    FRAME,
    algorithms.map(({ meanMilliseconds }) => meanMilliseconds),
  );
  const y = gapAxis(
    FRAME,
    algorithms.map(({ meanGapPercent }) => meanGapPercent),
  );
  const taken: Array<{ x: number; y: number; half: number }> = [];
  const dots = algorithms.map((algorithm) => {
    const { name, meanMilliseconds, meanGapPercent } = algorithm;
    const fill = colourOf(algorithm, algorithms);
    const [cx, cy, half] = [x.at(meanMilliseconds), y.at(meanGapPercent), 3.4 * name.length];
    const place = { x: Math.min(cx, WIDTH - half), y: Math.max(LINE_HEIGHT, cy - 10), half };
    const direction = cy < HEIGHT / 3 ? 1 : -1;
    const isTaken = (other: typeof place): boolean =>
      Math.abs(other.y - place.y) < LINE_HEIGHT && Math.abs(other.x - place.x) < other.half + half;
    while (taken.some(isTaken)) place.y += direction * LINE_HEIGHT;
    taken.push(place);
    const tip = escapeMarkup(`${name}: ${formatGap(meanGapPercent)}, ${formatFigure(meanMilliseconds)} ms`);
    const dot = element('circle', { cx, cy, r: 5.5, fill, stroke: '#fff' }, element('title', {}, tip));
    return dot + label(place.x, place.y, name, { class: 'name', style: `fill:${fill}` });
  });
  return svg(WIDTH, HEIGHT, 'Mean gap against time', [...grid(FRAME, x, y, 'Milliseconds a route'), ...dots]);
}

interface GapSeries {
  gaps: Array<{ bestGapPercent: number; meanGapPercent: number }>;
  colours: Record<'best' | 'mean', string>;
}

/** The gap of the best path and of the population's mean, by generation. `marked` gets a cursor and dots. */
export function convergenceChart(series: GapSeries[], frame: Frame = FRAME, marked?: number): string {
  const x = countAxis(frame, Math.max(1, ...series.map(({ gaps }) => gaps.length - 1)));
  const means = series.flatMap(({ gaps }) => gaps.map(({ meanGapPercent }) => meanGapPercent));
  const y = gapAxis(frame, means);
  const parts = grid(frame, x, y, 'Generation');
  if (marked !== undefined) {
    parts.push(element('path', { d: `M${x.at(marked)} ${frame.top}V${frame.bottom}`, class: 'cursor' }));
  }
  for (const { gaps, colours } of series) {
    for (const kind of ['mean', 'best'] as const) {
      const points = gaps.map((gap, index) => [x.at(index), y.at(gap[`${kind}GapPercent`])]);
      parts.push(element('path', { d: `${pathData(points)}h0`, class: `line ${kind}`, stroke: colours[kind] }));
      if (marked === undefined) continue;
      parts.push(element('circle', { cx: points[marked][0], cy: points[marked][1], r: 4, fill: colours[kind] }));
    }
  }
  return svg(frame.width, frame.height, 'Gap by generation', parts);
}

export const GAP_CLASSES = [
  { most: 0, name: 'exact', colour: '#2c7bb6' },
  { most: 0.1, name: 'up to 0.1%', colour: '#abd9e9' },
  { most: 1, name: 'up to 1%', colour: '#ffe9a8' },
  { most: 10, name: 'up to 10%', colour: '#fdae61' },
  { most: Infinity, name: 'more', colour: '#d7191c' },
];

/** For each algorithm, a bar split by how many pairs fall in each class of gap. */
export function gapChart(algorithms: ComparedAlgorithm[]): string {
  const left = 14 + 6.6 * Math.max(...algorithms.map(({ name }) => name.length));
  const pitch = 27;
  const rows = algorithms.flatMap(({ name, runs }, row) => {
    const classes = runs.map(({ gapPercent }) => GAP_CLASSES.findIndex(({ most }) => gapPercent <= most));
    let x = left;
    const bars = GAP_CLASSES.map(({ colour, most }, index) => {
      const count = classes.filter((found) => found === index).length;
      const width = ((WIDTH - left) * count) / runs.length;
      const bar = element('rect', { x, y: row * pitch, width, height: pitch - 5, fill: colour });
      const style = `fill:${most === 0 || most === Infinity ? '#fff' : '#1c2430'}`;
      const text = label(x + width / 2, row * pitch + 15, String(count), { 'text-anchor': 'middle', style });
      x += width;
      return width > 7 * String(count).length + 4 ? bar + text : bar;
    });
    return [label(left - 8, row * pitch + 15, name, { 'text-anchor': 'end' }), ...bars];
  });
  return svg(WIDTH, algorithms.length * pitch, 'Pairs by size of gap', rows);
}
