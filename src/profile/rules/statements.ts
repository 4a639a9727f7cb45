// OSM narrows a key by mode, lane and direction, as in `maxweight:hgv:forward`. This finds what is said to one vehicle.
import type { Tags } from '../../network/tags.ts';
import type { Modes } from '../vehicles.ts';
import { parseHeight, parseMeters, parseTonnes } from './values.ts';

/** Along the road as it is drawn, or against it. */
export type Direction = 'forward' | 'backward';

const height = { size: 'heightMeters', parse: parseHeight } as const;
const width = { size: 'widthMeters', parse: parseMeters } as const;
const weight = { size: 'weightTonnes', parse: parseTonnes } as const;

/** Each limit holds by itself, so a vehicle must be within them all. */
export const LIMITS = {
  maxheight: height,
  'maxheight:physical': height,
  maxwidth: width,
  'maxwidth:physical': width,
  maxlength: { size: 'lengthMeters', parse: parseMeters },
  maxweight: weight,
  maxweightrating: weight,
  maxgcweight: weight,
  maxgcweightrating: weight,
  maxaxleload: { size: 'axleLoadTonnes', parse: parseTonnes },
} as const;

const OTHER_SUBJECTS = ['access', 'oneway', 'restriction', 'maxspeed', 'maxspeed:advisory'] as const;
export type Subject = (typeof OTHER_SUBJECTS)[number] | keyof typeof LIMITS;

export interface KeyMeaning {
  key: string;
  subject: Subject;
  limit: (typeof LIMITS)[keyof typeof LIMITS] | undefined;
  /** Whom the key names: the vehicle, a lighter kind of vehicle, or nobody. */
  scope: 'own' | 'lighter' | 'general';
  direction: Direction | undefined;
  isByLane: boolean;
  /** The lowest is the most specific. */
  order: number;
}

export interface Statement {
  meaning: KeyMeaning;
  value: string;
}

const meaningsByModes = new WeakMap<Modes, Map<string, KeyMeaning>>();

/** Every key that can speak to a vehicle of these modes. */
export function keyMeaningsOf(modes: Modes): ReadonlyMap<string, KeyMeaning> {
  const known = meaningsByModes.get(modes);
  if (known) return known;
  const meanings = new Map<string, KeyMeaning>();
  const { own, lighter } = modes;
  for (const mode of [...own.slice(0, 1), ...lighter, ...own.slice(1), '']) {
    const scope = mode === '' ? 'general' : own.includes(mode) ? 'own' : 'lighter';
    for (const subject of [...OTHER_SUBJECTS, ...Object.keys(LIMITS)] as Subject[]) {
      const limit = LIMITS[subject as keyof typeof LIMITS];
      const stems = mode === '' ? [subject] : [...(subject === 'access' ? [mode] : []), `${subject}:${mode}`];
      for (const direction of ['forward', 'backward', undefined] as const) {
        // Walkers are in no lane.
        for (const isByLane of own.includes('vehicle') ? [true, false] : [false]) {
          for (const stem of stems) {
            const key = `${stem}${isByLane ? ':lanes' : ''}${direction ? `:${direction}` : ''}`;
            meanings.set(key, { key, subject, limit, scope, direction, isByLane, order: meanings.size });
          }
        }
      }
    }
  }
  meaningsByModes.set(modes, meanings);
  return meanings;
}

/** Most specific first. Going by the few keys that are there spares asking for the hundreds that might be. */
export function statementsOf(modes: Modes, tags: Tags): Statement[] {
  const meanings = keyMeaningsOf(modes);
  const statements: Statement[] = [];
  for (const key in tags) {
    const meaning = meanings.get(key);
    const value = meaning && tags[key];
    if (!meaning || !value) continue;
    let at = statements.length;
    for (; at > 0 && statements[at - 1].meaning.order > meaning.order; at--) statements[at] = statements[at - 1];
    statements[at] = { meaning, value };
  }
  return statements;
}

/**
 * What holds on one subject, as a number that is lower the stricter it is. The most specific value that is understood
 * decides. What is said of lighter vehicles, or of the best lane, can only make it stricter: where cars may not go
 * a lorry may not, but leave for cars is none for a lorry.
 */
export function ruling(
  statements: readonly Statement[],
  subject: Subject,
  direction: Direction | undefined,
  parse: (value: string) => number | undefined,
  otherwise: number,
): number {
  let cap = Infinity;
  let hasLanes = false;
  for (let i = 0; i < statements.length; i++) {
    const { meaning, value } = statements[i];
    if (meaning.subject !== subject || (meaning.direction && meaning.direction !== direction)) continue;
    if (meaning.isByLane && hasLanes) continue;
    const level = meaning.isByLane ? bestLane(value, parse) : parse(value);
    if (level === undefined) continue;
    if (!meaning.isByLane && meaning.scope !== 'lighter') return Math.min(cap, level);
    hasLanes ||= meaning.isByLane && meaning.scope !== 'lighter';
    cap = Math.min(cap, level);
  }
  return Math.min(cap, otherwise);
}

function bestLane(value: string, parse: (value: string) => number | undefined): number {
  return value.split('|').reduce((best, lane) => Math.max(best, parse(lane) ?? Infinity), 0);
}

/** Leaves out what is said to everyone. */
export function naming(statements: readonly Statement[]): Statement[] {
  return statements.filter(({ meaning }) => meaning.scope !== 'general');
}
