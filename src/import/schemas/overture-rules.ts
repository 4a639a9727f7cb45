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
  'routes',
];

/** The OSM key of each traveller, and the Overture modes that include them. */
export const TRAVELLERS = {
  motorcar: ['car', 'motor_vehicle', 'vehicle'],
  hgv: ['hgv', 'truck', 'motor_vehicle', 'vehicle'],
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
const COMPARISONS = table({
  greater_than: '>',
  greater_than_equal: '>=',
  less_than: '<',
  less_than_equal: '<=',
  equal: '=',
});
const SIZE_TAGS = table({ height: 'maxheight', width: 'maxwidth', length: 'maxlength', weight: 'maxweight' });
/** In metres or tonnes. */
const UNITS = table({
  m: 1,
  cm: 0.01,
  km: 1000,
  mi: 1609.344,
  yd: 0.9144,
  ft: 0.3048,
  in: 0.0254,
  t: 1,
  kg: 0.001,
  g: 0.000001,
  oz: 0.0000283495,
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
    during: textOf(member(when, 'during')),
    includes: (own: readonly string[]): boolean => modes.length === 0 || modes.some((mode) => own.includes(mode)),
  };
}

type Scope = ReturnType<typeof scopeOf>;

/** A rule's hours and sizes, as OSM writes a condition; empty if it always holds. */
export function conditionOf({ during, sizes }: Scope): string {
  const terms = sizes.map((size) => {
    const [dimension, comparison] = ['dimension', 'comparison'].map((key) => codeOf(member(size, key)));
    return `${dimension}${COMPARISONS[comparison] ?? ` ${comparison} `}${amountOf(size).toFixed(2)}`;
  });
  return [during, ...terms].filter(Boolean).join(' AND ');
}

function addClause(tags: MutableTags, key: string, value: string, condition: string): void {
  const tag = `${key}:conditional`;
  tags[tag] = `${tags[tag] ? `${tags[tag]}; ` : ''}${value} @ (${condition})`;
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
  const refs = new Set(
    rules('routes')
      .map((route) => textOf(member(route, 'ref')))
      .filter(Boolean),
  );
  if (refs.size > 0) tags.ref = [...refs].join(';');
  if (lastValue('level_rules')) tags.layer = lastValue('level_rules');
  if (lastValue('road_surface')) tags.surface = lastValue('road_surface');

  for (const rule of rules('speed_limits')) {
    const scope = scopeOf(rule);
    const { heading, includes, group } = scope;
    const [value, unit] = ['value', 'unit'].map((key) => codeOf(member(member(rule, 'max_speed'), key)));
    const stem = includes(TRAVELLERS.motorcar) ? 'maxspeed' : includes(TRAVELLERS.hgv) ? 'maxspeed:hgv' : undefined;
    if (!value || group || !stem) continue;
    const [key, limit] = [heading ? `${stem}:${heading}` : stem, unit === 'mph' ? `${value} mph` : value];
    if (conditionOf(scope)) addClause(tags, key, limit, conditionOf(scope));
    else {
      if (!heading) for (const other of HEADINGS) delete tags[`${stem}:${other}`];
      tags[key] = limit;
    }
  }
  setAccess(source, tags, rules('access_restrictions'));
  return tags;
}

function setAccess({ builder }: Source, tags: MutableTags, rules: unknown[]): void {
  const all = rules.flatMap((rule) => {
    const scope = scopeOf(rule);
    const access = ACCESS[codeOf(member(rule, 'access_type'))];
    if (!access) builder.notUnderstood('access_type', member(rule, 'access_type'));
    const odd = scope.sizes.find((size) => Number.isNaN(amountOf(size)));
    if (odd) builder.notUnderstood('unit', member(odd, 'unit'));
    return access && !odd && !(access === 'no' && scope.group) ? [{ ...scope, access }] : [];
  });
  const scoped = all.filter((rule) => !conditionOf(rule));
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
    else if (oneway !== (key === 'foot' ? 'no' : tags.oneway)) tags[`oneway:${key}`] = oneway;
    if (forward.access && forward.access === backward.access) tags[key] = forward.access;
    else {
      if (forward.access) tags[`${key}:forward`] = forward.access;
      if (backward.access) tags[`${key}:backward`] = backward.access;
    }
  }
  for (const rule of all) if (conditionOf(rule)) setConditional(tags, rule);
}

function setConditional(tags: MutableTags, rule: Scope & { access: string }): void {
  const { access, group, heading, during, sizes, modes, includes } = rule;
  const suffix = heading && `:${heading}`;
  const limit = sizes.length === 1 && !during && SIZE_TAGS[codeOf(member(sizes[0], 'dimension'))];
  if (
    access === 'no' &&
    limit &&
    amountOf(sizes[0]) > 0 &&
    codeOf(member(sizes[0], 'comparison')).startsWith('greater')
  ) {
    const mode = includes(TRAVELLERS.motorcar) ? '' : includes(TRAVELLERS.hgv) ? ':hgv' : undefined;
    if (mode !== undefined) tags[limit + mode + suffix] = amountOf(sizes[0]).toFixed(2);
    return;
  }
  for (const [key, own] of Object.entries(TRAVELLERS)) {
    // As with rules that always hold, a one-way binds no walker, and leave for all lifts a ban but opens no footway.
    const isSpared = modes.length === 0 && (access === 'no' ? heading && key === 'foot' : tags[key] !== 'no');
    if (includes(own) && !isSpared) addClause(tags, key + suffix, group ?? access, conditionOf(rule));
  }
}

/** In metres or tonnes. */
function amountOf(size: unknown): number {
  return numberOf(member(size, 'value')) * (UNITS[codeOf(member(size, 'unit')) || 'm'] ?? Number.NaN);
}
