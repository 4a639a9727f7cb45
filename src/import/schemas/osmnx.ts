import { importanceOf } from '../../network/tags.ts';
import { codeOf, numberOf, textOf } from '../features/row.ts';
import { isOsmTag, tagReader } from './osm-tags.ts';
import { ORDINARY_ROAD, type Recogniser, setSpeed } from './schema.ts';

const GRAPH_KEYS = [
  'u',
  'v',
  'key',
  'from',
  'to',
  'reversed',
  'length',
  'travel_time',
  'speed_kph',
  'bearing',
  'grade',
  'grade_abs',
];
const STRICTEST_ACCESS = ['no', 'private', 'permit', 'customers', 'delivery', 'destination'];

/** The values of the ways that were merged into one edge: a list, which some formats hold as Python's text for it. */
function listOf(value: unknown): string[] | undefined {
  if (Array.isArray(value)) return value.map(textOf).filter(Boolean);
  if (typeof value !== 'string' || !/^\[.*\]$/s.test(value)) return undefined;
  return Array.from(value.matchAll(/'([^']*)'|"([^"]*)"|([^\s,[\]'"]+)/g), (match) => match[1] ?? match[2] ?? match[3]);
}

/** The edge is only as passable as the worst of its ways. */
function strictest(key: string, values: string[]): string | undefined {
  const sorted = values.toSorted();
  const codes = sorted.map(codeOf);
  if (key === 'maxspeed' || key === 'name' || key === 'ref') return sorted.join(';');
  if (key === 'access') return STRICTEST_ACCESS.find((code) => codes.includes(code)) ?? sorted[0];
  if (key === 'oneway') return codes.find((code) => ['true', 'yes', '1'].includes(code)) ?? sorted[0];
  if (key !== 'highway') return sorted[0];
  return codes.includes('steps')
    ? 'steps'
    : codes.sort((a, b) => importanceOf({ highway: a }) - importanceOf({ highway: b }))[0];
}

/** The edges of an OSMnx graph, directed or not. Each line is drawn in its direction of travel. */
export const osmnx: Recogniser = (source) => {
  const { columns } = source;
  const hasEnds = columns.has('u') && columns.has('v');
  if (!(hasEnds ? columns.first('osmid', 'key', 'highway') : columns.has('osmid') && columns.has('reversed'))) {
    return undefined;
  }
  const read = tagReader(source, (key) => isOsmTag(key) && !GRAPH_KEYS.includes(key));
  return {
    name: 'OSMnx',
    hasOwnTopology: true,
    directionKeys: columns.has('oneway') ? 'all' : [],
    endIdKeys: hasEnds ? ['u', 'v'] : undefined,
    lacks: columns.has('highway')
      ? undefined
      : { class: true, speed: !columns.first('travel_time', 'speed_kph'), name: true },
    mayRepeat: (tags) => tags.oneway === 'no',
    tagsOf(row, lengthMeters) {
      const single = new Map(row);
      for (const [key, value] of row) {
        const list = listOf(value);
        if (list) single.set(key, strictest(key, list));
      }
      const tags = read(single);
      tags.highway ??= ORDINARY_ROAD;
      tags.oneway ??= 'no';
      const seconds = numberOf(row.get('travel_time'));
      setSpeed(tags, seconds > 0 ? (3.6 * lengthMeters()) / seconds : numberOf(row.get('speed_kph')));
      return tags;
    },
  };
};
