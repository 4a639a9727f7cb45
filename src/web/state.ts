// Everything that decides what the page shows, and how it is written in the URL's fragment.
import { formatPosition, type LonLat } from '../geo/sphere.ts';

/** The first of each list is the default. */
const CHOICES = {
  mode: ['route', 'compare', 'reach', 'loop'],
  minimize: ['', 'time', 'distance'],
  algorithm: ['auto', 'astar', 'dijkstra', 'hierarchy', 'genetic'],
  preset: ['default', 'classic', 'thorough'],
  direction: ['from', 'to'],
} as const;

/** The default, the least and the most. */
const NUMBERS = {
  seed: [1, 0, 2 ** 31 - 1],
  minutes: [6, 1, 600],
  km: [5, 0.1, 1000],
  /** Which of the alternatives is chosen. */
  route: [0, 0, 3],
  /** Where the replay stands; -1 plays it from the start. */
  generation: [-1, -1, 10_000],
} as const;

type Choices = { -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

export interface State extends Choices, Record<keyof typeof NUMBERS, number> {
  /** Empty for the map's own. */
  profile: string;
  points: LonLat[];
  /** The corners of each area to avoid. */
  avoid: LonLat[][];
  /** Zoom, longitude and latitude; empty until the user has a view. */
  view: number[];
  /** The name of the dropped file that the points lie on. */
  file: string;
}

/** Whatever cannot be read takes its default, since links get cut short and edited by hand. */
export function parseState(fragment: string): State {
  const values = new URLSearchParams(fragment.replace(/^#/, ''));
  const choices = Object.entries(CHOICES).map(([name, list]) => [
    name,
    list.find((choice) => choice === values.get(name)) ?? list[0],
  ]);
  const numbers = Object.entries(NUMBERS).map(([name, [usual, least, most]]) => {
    const value = Number.parseFloat(values.get(name) ?? '');
    return [name, Number.isNaN(value) ? usual : Math.min(most, Math.max(least, value))];
  });
  const view = (values.get('view') ?? '').split('/').map(Number.parseFloat);
  return {
    ...Object.fromEntries([...choices, ...numbers]),
    profile: values.get('profile') ?? '',
    points: parsePositions(values.get('points') ?? ''),
    avoid: values
      .getAll('avoid')
      .map(parsePositions)
      .filter((corners) => corners.length >= 3),
    view: Number.isFinite(view[0]) && isPosition(view.slice(1)) ? view : [],
    file: values.get('file') ?? '',
  };
}

/** Leaves out all that is at its default. */
export function formatState({ points, avoid, view, ...plain }: State): string {
  const usual = parseState('');
  const pairs = Object.entries(plain)
    .filter(([name, value]) => value !== usual[name as keyof State])
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  if (points.length > 0) pairs.push(`points=${formatPositions(points)}`);
  for (const corners of avoid) pairs.push(`avoid=${formatPositions(corners)}`);
  if (view.length > 0) pairs.push(`view=${view.join('/')}`);
  return pairs.join('&');
}

export function formatPositions(positions: readonly LonLat[]): string {
  return positions.map(formatPosition).join(';');
}

export function parsePositions(text: string): LonLat[] {
  return text
    .split(';')
    .map((pair) => pair.split(',').map((item) => (item.trim() === '' ? Number.NaN : Number(item))))
    .filter(isPosition);
}

function isPosition(numbers: number[]): numbers is LonLat {
  return numbers.length === 2 && Math.abs(numbers[0]) <= 180 && Math.abs(numbers[1]) <= 90;
}
