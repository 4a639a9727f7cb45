// A conditional tag replaces its plain key while it holds. So the rules need know only plain tags, and are asked once
// for each form that the tags can take.
import type { Tags } from '../../network/tags.ts';
import { flagsOf, type Passage } from '../rules/passage.ts';
import { keyMeaningsOf } from '../rules/statements.ts';
import { type Condition, parseCondition, type Setting, type Situation } from './condition.ts';
import type { LocalDay } from './local-day.ts';

interface Clause {
  key: string;
  value: string;
  condition: Condition;
}

/** Undefined where the tags forbid passage. */
export type Judge<T extends Passage> = (tags: Tags) => T | undefined;

/** What can be compiled without knowing the day. */
export interface Undated<T extends Passage> {
  /** No day is more open than this. */
  passage: T | undefined;
  /** Some days are less open. */
  isDated: boolean;
}

const SUFFIX = ':conditional';
/** Bounds the work on absurd tags. A form that is left out can only leave a road closed. */
const MAX_FORMS = 256;
const MAX_CLAUSES = 32;
const ANY_WEEK = [0, 1, 2, 3, 4, 5, 6];
const ANY_SITUATION: Situation = { day: 0, minute: 0, isHoliday: false, isAdverse: false, isAtDestination: false };

export class ConditionalTags {
  /** The tags that have a condition which is not understood. */
  readonly oddKeys: string[] = [];
  private readonly tags: Tags;
  private readonly clauses: Clause[] = [];

  /** Undefined if no conditional tag speaks to the vehicle, as on nearly every road. */
  static of(tags: Tags, setting: Setting, knowsTime = false): ConditionalTags | undefined {
    let found: ConditionalTags | undefined;
    for (const tag in tags) {
      if (!tag.endsWith(SUFFIX)) continue;
      const key = tag.slice(0, -SUFFIX.length);
      if (setting.vehicle.kind === 'any' || !(keyMeaningsOf(setting.vehicle.modes).has(key) || key === 'locked'))
        continue;
      found ??= new ConditionalTags(tags);
      for (const [value, text] of splitClauses(tags[tag] ?? '').slice(0, MAX_CLAUSES)) {
        const condition = parseCondition(text, setting);
        // A speed limit for some hours closes nothing, and with no time given there is no telling which applies.
        if (key.startsWith('maxspeed') && !condition.isFixed && !knowsTime) continue;
        if (!condition.isUnderstood) found.oddKeys.push(tag);
        found.clauses.push({ key, value, condition });
      }
    }
    return found;
  }

  private constructor(tags: Tags) {
    this.tags = tags;
  }

  /** The plain tags in one situation. Of the clauses of a key, the last that holds wins. */
  tagsIn(situation: Situation): Tags {
    const tags = { ...this.tags };
    for (const { key, value, condition } of this.clauses) if (condition.holdsIn(situation)) tags[key] = value;
    return tags;
  }

  /** Every form that the tags might take. */
  get forms(): Tags[] {
    let forms = [this.tags];
    for (const { key, value, condition } of this.clauses) {
      const changed = forms.map((tags) => ({ ...tags, [key]: value }));
      if (!condition.isFixed) forms = [...forms, ...changed].slice(0, MAX_FORMS);
      else if (condition.holdsIn(ANY_SITUATION)) forms = changed;
    }
    return forms;
  }

  /** The minutes of a day at which the tags can take another form. */
  get changes(): number[] {
    return [...new Set([0, ...this.clauses.flatMap(({ condition }) => condition.changes)])];
  }

  /** The terms that hold at one minute, or else whenever one comes. What cannot be known may restrict, and never opens. */
  on<T extends Passage>(day: LocalDay, judge: Judge<T>, atMinute?: number): T | undefined {
    const minutes = atMinute === undefined ? this.changes : [atMinute];
    const judged = new Map<string, T | undefined>();
    const passageIn = (situation: Situation): T | undefined => {
      const form = this.clauses.map(({ condition }) => +condition.holdsIn(situation)).join('');
      if (!judged.has(form)) judged.set(form, judge(this.tagsIn(situation)));
      return judged.get(form);
    };
    const throughDay = (isHoliday: boolean, isAdverse: boolean): Array<T | undefined> =>
      minutes.map((minute) => {
        const passing = passageIn({ day, minute, isHoliday, isAdverse, isAtDestination: false });
        const calling = passing ?? passageIn({ day, minute, isHoliday, isAdverse, isAtDestination: true });
        return passing ?? (calling && { ...calling, isDestinationOnly: true });
      });
    const usual = throughDay(false, false);
    if (!usual.some(Boolean)) return undefined;
    const all = [...usual, ...throughDay(true, false), ...throughDay(false, true), ...throughDay(true, true)];
    const open = all.filter((passage) => passage !== undefined);
    return {
      ...(atMinute === undefined ? open.reduce((a, b) => (speedOf(b) < speedOf(a) ? b : a)) : open[0]),
      isDestinationOnly: open.some(({ isDestinationOnly }) => isDestinationOnly),
      isTimed: open.length < all.length,
    };
  }

  undated<T extends Passage>(judge: Judge<T>): Undated<T> {
    const needsDate = this.clauses.some(({ condition }) => condition.needsDate);
    const all = needsDate ? this.forms.map(judge) : ANY_WEEK.map((day) => this.on(day, judge));
    const open = all.filter((passage) => passage !== undefined);
    if (open.length === 0) return { passage: undefined, isDated: false };
    const passage = {
      ...open.reduce((a, b) => (speedOf(b) > speedOf(a) ? b : a)),
      isDestinationOnly: open.every(({ isDestinationOnly }) => isDestinationOnly),
      isTimed: open.every(({ isTimed }) => isTimed),
    };
    const isSame = (other?: T): boolean =>
      other !== undefined && flagsOf(other) === flagsOf(passage) && other.speedKmh === passage.speedKmh;
    return { passage, isDated: !all.every(isSame) };
  }
}

/** Terms that come from a condition count as dated, so that the graph lists them for requests that know the time. */
export function undated<T extends Passage>(tags: Tags, setting: Setting, judge: Judge<T>): Undated<T> {
  const conditional = ConditionalTags.of(tags, setting);
  if (!conditional) return { passage: judge(tags), isDated: false };
  const { passage, isDated } = conditional.undated(judge);
  return { passage, isDated: isDated || (passage !== undefined && flagsOf(passage) !== 0) };
}

function speedOf({ speedKmh = 0 }: Passage): number {
  return speedKmh;
}

/** A semicolon parts clauses, but also the values before an `@` and the rules of the hours after it. */
function splitClauses(text: string): Array<[value: string, condition: string]> {
  const [first, ...rest] = text.split('@');
  if (rest.length === 0) return [[first.trim(), '']];
  let value = first.trim();
  return rest.map((part, i) => {
    const pieces = part.split(';');
    let end = i === rest.length - 1 ? pieces.length : Math.max(1, pieces.length - 1);
    while (end > 1 && end < pieces.length && /^ *[a-z_]{3,} *$/.test(pieces[end - 1])) end--;
    const clause: [string, string] = [
      value,
      pieces
        .slice(0, end)
        .join(';')
        .replace(/[;\s]+$/, ''),
    ];
    value = pieces.slice(end).join(';').trim();
    return clause;
  });
}
