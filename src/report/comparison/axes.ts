import { element, label } from './svg.ts';
import { formatFigure } from './tables.ts';

/** Gaps are drawn on a logarithmic scale from here up, and linearly between here and zero. */
const LEAST_GAP = 0.01;

/** A chart's size, and the edges of the plot within it. */
export type Frame = Record<'width' | 'height' | 'left' | 'right' | 'top' | 'bottom', number>;

interface Axis {
  at(value: number): number;
  ticks: Array<[value: number, text: string]>;
}

export function gapAxis({ top, bottom }: Frame, gaps: number[]): Axis {
  const decades = Math.max(2, Math.ceil(Math.log10(gaps.reduce((a, b) => Math.max(a, b), LEAST_GAP) / LEAST_GAP)));
  const level = (gap: number): number => (gap < LEAST_GAP ? gap / LEAST_GAP : 1 + Math.log10(gap / LEAST_GAP));
  const powers = Array.from({ length: decades + 1 }, (_, i) => LEAST_GAP * 10 ** i);
  return {
    at: (gap) => bottom - 10 - ((bottom - 10 - top) * level(gap)) / (decades + 1),
    ticks: [[0, 'optimum'], ...powers.map((gap): [number, string] => [gap, `${formatFigure(gap)}%`])],
  };
}

export function timeAxis({ left, right }: Frame, times: number[]): Axis {
  const logs = times.map((time) => Math.log10(Math.max(time, 1e-4)));
  const [least, most] = [Math.floor(Math.min(...logs)), Math.ceil(Math.max(...logs) + 0.3)];
  return {
    at: (time) => left + ((right - left) * (Math.log10(Math.max(time, 1e-4)) - least)) / (most - least),
    ticks: Array.from({ length: most - least + 1 }, (_, i) => [10 ** (least + i), formatFigure(10 ** (least + i))]),
  };
}

export function countAxis({ left, right }: Frame, most: number): Axis {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 8)));
  const step = power * ([1, 2, 5].find((factor) => most / (power * factor) <= 8) ?? 10);
  return {
    at: (count) => left + ((right - left) * count) / Math.max(1, most),
    ticks: Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => [i * step, String(i * step)]),
  };
}

export function grid({ left, right, top, bottom }: Frame, x: Axis, y: Axis, xTitle: string): string[] {
  return [
    ...y.ticks.flatMap(([value, text]) => [
      element('path', { d: `M${left} ${y.at(value).toFixed(1)}H${right}`, class: value === 0 ? 'zero' : 'grid' }),
      label(left - 6, y.at(value) + 4, text, { 'text-anchor': 'end' }),
    ]),
    ...x.ticks.flatMap(([value, text]) => [
      element('path', { d: `M${x.at(value).toFixed(1)} ${top}V${bottom}`, class: 'grid' }),
      label(x.at(value), bottom + 16, text, { 'text-anchor': 'middle' }),
    ]),
    label((left + right) / 2, bottom + 32, xTitle, { 'text-anchor': 'middle' }),
  ];
}
