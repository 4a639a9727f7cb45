// Overture describes a segment by lists of rules. Each may hold for only a part of it, or only for some travellers,
// and the last one that matches wins.
import { table } from '../../network/tags.ts';
import { codeOf, member, numberOf, type Row, structured, textOf } from '../features/row.ts';
import type { MutableTags, Source } from './schema.ts';

export const RULE_KEYS = [
  'access_restrictions',
  'speed_limits',
  'road_flags',
  'level_rules',
  'road_surface',
  'subclass_rules',
];

/** The OSM key of each traveller, and the Overture modes that include them. */
export const TRAVELLERS = {
  motorcar: ['car', 'motor_vehicle', 'vehicle'],
  bicycle: ['bicycle', 'vehicle'],
  foot: ['foot'],
};
const HEADINGS = ['forward', 'backward'];
const ACCESS = table({ allowed: 'yes', designated: 'designated', denied: 'no' });
const PURPOSES = table({
  at_destination: 'destination',
  as_customer: 'customers',
  to_deliver: 'delivery',
  to_farm: 'agricultural',
  for_forestry: 'forestry',
});
const SIZE_TAGS = table({ height: 'maxheight', width: 'maxwidth', length: 'maxlength', weight: 'maxweight' });
/** In metres or tonnes. */
const UNITS = table({
  m: 1,
  cm: 0.01,
  ft: 0.3048,
  in: 0.0254,
  t: 1,
  kg: 0.001,
  lb: 0.000453592,
  st: 0.907185,
  lt: 1.016047,
});
const HAS_LINKS = ['motorway', 'trunk', 'primary', 'secondary', 'tertiary'];

export function listOf(value: unknown): unknown[] {
  const list = structured(value);
  return Array.isArray(list) ? list : [];
}

/** The fractions of the segment between which a rule holds. */
export function extentOf(rule: unknown): [number, number] {
  const [from, to] = listOf(member(rule, 'between')).map(numberOf);
  return from >= 0 && from <= to && to <= 1 ? [from, to] : [0, 1];
}

/** The conditions of a rule. */
export function scopeOf(rule: unknown) {
  const when = member(rule, 'when');
  const [modes, using, recognized] = ['mode', 'using', 'recognized'].map((key) =>
    listOf(member(when, key)).map(codeOf),
  );
  const sizes = listOf(member(when, 'vehicle'));
  return {
    heading: codeOf(member(when, 'heading')),
    modes,
    sizes,
    /** As OSM says it, who alone is meant; undefined if everyone is. */
    group: using.length > 0 ? (PURPOSES[using[0]] ?? 'destination') : recognized.length > 0 ? 'private' : undefined,
    /** Rules for certain hours are not applied, and those for certain sizes become limits. */
    isConditional: textOf(member(when, 'during')) !== '' || sizes.length > 0,
    includes: (own: readonly string[]): boolean => modes.length === 0 || modes.some((mode) => own.includes(mode)),
  };
}

/** The tags of the stretch of a segment around the fraction `at`. */
export function tagsAt(source: Source, row: Row, base: Readonly<MutableTags>, at: number): MutableTags {
  const tags = { ...base };
  const rules = (key: string): unknown[] =>
    listOf(row.get(key)).filter((rule) => extentOf(rule)[0] <= at && at <= extentOf(rule)[1]);
  const lastValue = (key: string): string => codeOf(member(rules(key).at(-1), 'value'));

  const flags = rules('road_flags').flatMap((rule) => listOf(member(rule, 'values')).map(codeOf));
  const subclass = lastValue('subclass_rules') || codeOf(row.get('subclass'));
  if ((subclass === 'link' || flags.includes('is_link')) && HAS_LINKS.includes(tags.highway)) tags.highway += '_link';
  else if (subclass && tags.highway === 'service') tags.service = subclass;
  if (flags.includes('is_bridge')) tags.bridge = 'yes';
  if (flags.includes('is_tunnel')) tags.tunnel = 'yes';
  if (flags.includes('is_under_construction')) tags.highway = 'construction';
  if (flags.includes('is_abandoned')) tags.highway = 'abandoned';
  if (lastValue('level_rules')) tags.layer = lastValue('level_rules');
  if (lastValue('road_surface')) tags.surface = lastValue('road_surface');

  for (const rule of rules('speed_limits')) {
    const { heading, includes, isConditional, group } = scopeOf(rule);
    const [value, unit] = ['value', 'unit'].map((key) => codeOf(member(member(rule, 'max_speed'), key)));
    if (!value || isConditional || group || !includes(TRAVELLERS.motorcar)) continue;
    if (!heading) for (const other of HEADINGS) delete tags[`maxspeed:${other}`];
    tags[heading ? `maxspeed:${heading}` : 'maxspeed'] = unit === 'mph' ? `${value} mph` : value;
  }
  setAccess(source, tags, rules('access_restrictions'));
  return tags;
}

function setAccess({ builder }: Source, tags: MutableTags, rules: unknown[]): void {
  const scoped = rules.flatMap((rule) => {
    const scope = scopeOf(rule);
    const access = ACCESS[codeOf(member(rule, 'access_type'))];
    if (!access) builder.notUnderstood('access_type', member(rule, 'access_type'));
    else if (access === 'no' && scope.sizes.length === 1 && scope.includes(TRAVELLERS.motorcar))
      setLimit(tags, scope.sizes[0]);
    return access && !scope.isConditional && !(access === 'no' && scope.group) ? [{ ...scope, access }] : [];
  });
  const isOneway = (rule: (typeof scoped)[number]): boolean => rule.heading !== '' && rule.access === 'no';

  for (const [key, modes] of Object.entries(TRAVELLERS)) {
    const [forward, backward] = HEADINGS.map((heading) => {
      let access: string | undefined;
      let isAgainst = false;
      for (const rule of scoped) {
        if (!rule.includes(modes) || (rule.heading !== '' && rule.heading !== heading)) continue;
        const isNamed = rule.modes.length > 0;
        // One-ways come from OSM, where they bind no walker and are not lifted by leave to use the road.
        if (isOneway(rule)) isAgainst ||= isNamed || key !== 'foot';
        else {
          if (rule.heading !== '') isAgainst = false;
          // Leave for all does not open a footway to cars or a motorway to walkers, so it names nobody.
          if (!isNamed && rule.access !== 'no') {
            access = undefined;
            if (rule.group) tags.access = rule.group;
          } else access = rule.group ?? rule.access;
        }
      }
      return { access, isAgainst };
    });
    const oneway = forward.isAgainst ? (backward.isAgainst ? 'reversible' : '-1') : backward.isAgainst ? 'yes' : 'no';
    if (key === 'motorcar') tags.oneway ??= oneway;
    else if (oneway !== (key === 'foot' ? 'no' : tags.oneway)) {
      tags[`oneway:${key}`] = oneway;
    }
    if (forward.access && forward.access === backward.access) tags[key] = forward.access;
    else {
      if (forward.access) tags[`${key}:forward`] = forward.access;
      if (backward.access) tags[`${key}:backward`] = backward.access;
    }
  }
}

function setLimit(tags: MutableTags, size: unknown): void {
  const tag = SIZE_TAGS[codeOf(member(size, 'dimension'))];
  const limit = numberOf(member(size, 'value')) * (UNITS[codeOf(member(size, 'unit'))] ?? 1);
  if (tag && limit > 0 && codeOf(member(size, 'comparison')).startsWith('greater')) tags[tag] = limit.toFixed(2);
}
