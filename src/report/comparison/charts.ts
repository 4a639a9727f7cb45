import type { ComparedAlgorithm } from '../../services/compare/index.ts';
import { escapeMarkup } from '../text.ts';
import { colourOf, element, label, pathData, svg } from './svg.ts';
import { formatFigure, formatGap } from './tables.ts';

const WIDTH = 560;
const HEIGHT = 330;
const PLOT = { left: 66, right: WIDTH - 18, top: 14, bottom: HEIGHT - 44 };
/** Gaps are drawn on a logarithmic scale from here up, and linearly between here and zero. */
const LEAST_GAP = 0.01;
const LINE_HEIGHT = 13;

interface Axis {
  at(value: number): number;
  ticks: Array<[value: number, text: string]>;
}

function gapAxis(gaps: number[]): Axis {
  const decades = Math.max(2, Math.ceil(Math.log10(gaps.reduce((a, b) => Math.max(a, b), LEAST_GAP) / LEAST_GAP)));
  const level = (gap: number): number => (gap < LEAST_GAP ? gap / LEAST_GAP : 1 + Math.log10(gap / LEAST_GAP));
  const powers = Array.from({ length: decades + 1 }, (_, i) => LEAST_GAP * 10 ** i);
  return {
    at: (gap) => PLOT.bottom - 10 - ((PLOT.bottom - 10 - PLOT.top) * level(gap)) / (decades + 1),
    ticks: [[0, 'optimum'], ...powers.map((gap): [number, string] => [gap, `${formatFigure(gap)}%`])],
  };
}

function timeAxis(times: number[]): Axis {
  const logs = times.map((time) => Math.log10(Math.max(time, 1e-4)));
  const [least, most] = [Math.floor(Math.min(...logs)), Math.ceil(Math.max(...logs) + 0.3)];
  return {
    at: (time) => PLOT.left + ((PLOT.right - PLOT.left) * (Math.log10(Math.max(time, 1e-4)) - least)) / (most - least),
    ticks: Array.from({ length: most - least + 1 }, (_, i) => [10 ** (least + i), formatFigure(10 ** (least + i))]),
  };
}

function countAxis(most: number): Axis {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 8)));
  const step = power * ([1, 2, 5].find((factor) => most / (power * factor) <= 8) ?? 10);
  return {
    at: (count) => PLOT.left + ((PLOT.right - PLOT.left) * count) / Math.max(1, most),
    ticks: Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => [i * step, String(i * step)]),
  };
}

function grid(x: Axis, y: Axis, xTitle: string): string[] {
  const { left, right, top, bottom } = PLOT;
  return [
    ...y.ticks.flatMap(([value, text]) => [
      element('path', { d: `M${left} ${y.at(value).toFixed(1)}H${right}`, class: value === 0 ? 'zero' : 'grid' }),
      label(left - 6, y.at(value) + 4, text, { 'text-anchor': 'end' }),
    ]),
    ...x.ticks.flatMap(([value, text]) => [
      element('path', { d: `M${x.at(value).toFixed(1)} ${top}V${bottom}`, class: 'grid' }),
      label(x.at(value), bottom + 16, text, { 'text-anchor': 'middle' }),
    ]),
    label((left + right) / 2, HEIGHT - 8, xTitle, { 'text-anchor': 'middle' }),
  ];
}

/** Mean gap against mean time, a dot for each algorithm. */
export function qualityChart(algorithms: ComparedAlgorithm[]): string {
  const x = timeAxis(algorithms.map(({ meanMilliseconds }) => meanMilliseconds));
  const y = gapAxis(algorithms.map(({ meanGapPercent }) => meanGapPercent));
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
  return svg(WIDTH, HEIGHT, 'Mean gap against time', [...grid(x, y, 'Milliseconds a route'), ...dots]);
}

/** The gap of the best path and of the population's mean, by generation. */
export function convergenceChart(algorithms: ComparedAlgorithm[]): string {
  const histories = algorithms.map(({ generations = [] }) => generations);
  const x = countAxis(Math.max(1, ...histories.map(({ length }) => length - 1)));
  const y = gapAxis(histories.flat().map(({ meanGapPercent }) => meanGapPercent));
  const lines = histories.flatMap((history, i) =>
    (history.length === 0 ? [] : (['meanGapPercent', 'bestGapPercent'] as const)).map((figure) =>
      element('path', {
        d: `${pathData(history.map((gaps, index) => [x.at(index), y.at(gaps[figure])]))}h0`,
        class: figure === 'bestGapPercent' ? 'line best' : 'line mean',
        stroke: colourOf(algorithms[i], algorithms),
      }),
    ),
  );
  return svg(WIDTH, HEIGHT, 'Gap by generation', [...grid(x, y, 'Generation'), ...lines]);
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
