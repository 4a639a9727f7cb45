import type { ComparedAlgorithm } from '../../services/compare/index.ts';
import { escapeMarkup } from '../text.ts';

type Attributes = Record<string, string | number>;

/** `content` is markup; attribute values are escaped, and numbers shortened. */
export function element(name: string, attributes: Attributes, content = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escapeMarkup(value)}"`,
  );
  return `<${name}${pairs.join('')}>${content}</${name}>`;
}

export function label(x: number, y: number, text: string, attributes: Attributes = {}): string {
  return element('text', { x, y, ...attributes }, escapeMarkup(text));
}

export function svg(width: number, height: number, description: string, parts: string[]): string {
  return element('svg', { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': description }, parts.join(''));
}

export function pathData(points: ReadonlyArray<readonly number[]>): string {
  return `M${points.map(([x, y]) => `${Number(x.toFixed(1))} ${Number(y.toFixed(1))}`).join(' ')}`;
}

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const SEARCH_COLOURS = { dijkstra: '#5b6472', astar: '#0072b2', hierarchy: '#1c2430' };
const GENETIC_COLOURS = ['#d55e00', '#009e73', '#b5559a', '#c98a00', '#3f9fd6', '#7a5c3e'];

export function colourOf(algorithm: ComparedAlgorithm, all: readonly ComparedAlgorithm[]): string {
  if (algorithm.algorithm !== 'genetic') return SEARCH_COLOURS[algorithm.algorithm];
  const index = all.filter((other) => other.algorithm === 'genetic').indexOf(algorithm);
  return GENETIC_COLOURS[index % GENETIC_COLOURS.length];
}
