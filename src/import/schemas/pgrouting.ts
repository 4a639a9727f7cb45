import { numberOf } from '../features/row.ts';
import { setDirection } from './direction.ts';
import { hasOsmClasses, isOsmTag, plainReader, tagReader } from './osm-tags.ts';
import { ORDINARY_ROAD, type Recogniser, type Source, setSpeed } from './schema.ts';

/** osm2po marks a closed direction with this cost, where pgRouting itself has a negative one. */
const PROHIBITIVE_COST = 1_000_000;
const METERS_PER_LENGTH_UNIT = [1, 1000, 0.3048, 1609.344];
const SECONDS_PER_TIME_UNIT = { seconds: 1, minutes: 60 };
/** Less than 60 times apart, so at most one unit of time gives a speed between them. */
const [LEAST_KMH, MOST_KMH] = [2.5, 149];
const SAMPLE_COUNT = 101;

const isOpen = (cost: number): boolean => !(cost < 0) && cost !== PROHIBITIVE_COST;

/** A table of edges for pgRouting: `source`, `target`, `cost` and `reverse_cost`. */
export const pgRouting: Recogniser = (source) => {
  const { columns, builder } = source;
  const hasEnds = columns.has('source') && columns.has('target');
  // A shapefile cuts names off at ten letters.
  const reverseKey = columns.first('reverse_cost', 'reverse_co', 'rcost');
  if (!columns.has('cost') || !(hasEnds || reverseKey)) return undefined;
  const inSeconds = columns.has('cost_s');
  const unit = inSeconds ? 'seconds' : timeUnitOf(source);
  const timeKeys = inSeconds ? ['cost_s', columns.first('reverse_cost_s') ?? 'cost_s'] : ['cost', reverseKey ?? 'cost'];
  builder.report.notes.push(
    unit
      ? `Travel times are taken from ${timeKeys[0]}, as ${unit}.`
      : 'The costs are neither seconds nor minutes, so they give only the direction of travel.',
  );
  const isClassed = hasOsmClasses(source);
  const read = isClassed ? tagReader(source, (key) => isOsmTag(key) && key !== 'oneway') : plainReader(source, false);
  return {
    name: 'pgRouting',
    hasOwnTopology: hasEnds,
    directionKeys: reverseKey ? 'all' : [],
    endIdKeys: hasEnds ? ['source', 'target'] : undefined,
    lacks: { class: !isClassed, speed: !unit, name: true },
    tagsOf(row, lengthMeters) {
      const tags = read(row);
      if (isClassed) tags.highway ??= ORDINARY_ROAD;
      const [forward, backward] = ['cost', reverseKey ?? 'cost'].map((key) => isOpen(numberOf(row.get(key))));
      setDirection(tags, forward ? (backward ? 'both' : 'forward') : backward ? 'backward' : 'closed');
      for (const [i, suffix] of [':forward', ':backward'].entries()) {
        if (!unit || !(i === 0 ? forward : backward)) continue;
        setSpeed(tags, (3.6 * lengthMeters()) / (numberOf(row.get(timeKeys[i])) * SECONDS_PER_TIME_UNIT[unit]), suffix);
      }
      return tags;
    },
  };
};

/** The table does not say what a cost is. It is a time if it is no length, and gives speeds at which people travel. */
function timeUnitOf(source: Source): keyof typeof SECONDS_PER_TIME_UNIT | undefined {
  const count = source.builder.roads.length;
  const ratios = Array.from({ length: SAMPLE_COUNT }, (_, i) => Math.floor((i * count) / SAMPLE_COUNT))
    .map((road) => source.metersOf(road) / numberOf(source.read(road).row.get('cost')))
    .filter((ratio) => ratio > 0)
    .sort((a, b) => a - b);
  const metersPerCost = ratios[ratios.length >> 1];
  if (METERS_PER_LENGTH_UNIT.some((meters) => Math.abs(metersPerCost / meters - 1) < 0.01)) return undefined;
  return (['seconds', 'minutes'] as const).find((unit) => {
    const kmh = (3.6 * metersPerCost) / SECONDS_PER_TIME_UNIT[unit];
    return kmh >= LEAST_KMH && kmh <= MOST_KMH;
  });
}
