import { table } from '../../network/tags.ts';
import { numberOf } from '../features/row.ts';
import { directionCodes, setDirection } from './direction.ts';
import { hasOsmClasses, isOsmTag, plainReader, tagReader } from './osm-tags.ts';
import { copyText, lookUp, ORDINARY_ROAD, type Recogniser, setLevel, setSpeed } from './schema.ts';
import { speedIn } from './speed.ts';

/** TomTom's functional road classes. */
const CLASSES = table({
  '-1': ORDINARY_ROAD,
  0: 'motorway',
  1: 'trunk',
  2: 'primary',
  3: 'secondary',
  4: 'tertiary',
  5: 'unclassified',
  6: 'residential',
  7: 'residential',
  8: 'service',
});
const LEVEL_KEYS = [
  ['f_elev', 't_elev'],
  ['f_zlev', 't_zlev'],
];
const NAME_KEYS = ['name', 'full_name', 'fullname', 'street', 'st_name'];
const MINUTE_KEYS = { '': 'minutes', ':forward': 'ft_minutes', ':backward': 'tf_minutes' };

/** Streets as ArcGIS network datasets and TomTom MultiNet hold them, with one-ways as FT and TF. */
export const esri: Recogniser = (source) => {
  const { columns } = source;
  const onewayKey = columns.first('oneway', 'one_way') ?? 'oneway';
  const codes = columns.codesOf(onewayKey);
  const hasFromTo = codes.includes('ft') || codes.includes('tf');
  const endLevelKeys = LEVEL_KEYS.find((keys) => keys.every((key) => columns.has(key)));
  const hasOwnFields = endLevelKeys !== undefined || columns.has('frc') || columns.has('ft_minutes');
  const isClassed = hasOsmClasses(source);
  if (!hasFromTo && (!hasOwnFields || isClassed)) return undefined;
  // Without FT or TF, the field is read only if it holds nothing but Esri's other two codes.
  const readsOneway = hasFromTo || codes.every((code) => code === 'b' || (code === 'n' && columns.has('frc')));
  const directions = directionCodes([...codes, 'ft']);
  const read = isClassed ? tagReader(source, (key) => isOsmTag(key) && key !== 'oneway') : plainReader(source, false);
  return {
    name: 'Esri',
    hasOwnTopology: false,
    directionKeys: readsOneway ? [onewayKey] : [],
    endLevelKeys,
    lacks: {
      class: !isClassed && !columns.has('frc'),
      speed: !columns.first('kph', 'mph', ...Object.values(MINUTE_KEYS)),
      name: !columns.first(...NAME_KEYS),
    },
    tagsOf(row, lengthMeters) {
      const tags = read(row);
      tags.highway = lookUp(source, row, 'frc', CLASSES) ?? tags.highway ?? ORDINARY_ROAD;
      setDirection(tags, (readsOneway ? lookUp(source, row, onewayKey, directions) : undefined) ?? 'both');
      copyText(tags, 'name', row, ...NAME_KEYS);
      setSpeed(tags, speedIn(source, row, 'kph', 'km/h') || speedIn(source, row, 'mph', 'mph'));
      for (const [suffix, key] of Object.entries(MINUTE_KEYS)) {
        if (row.has(key)) setSpeed(tags, (0.06 * lengthMeters()) / numberOf(row.get(key)), suffix);
      }
      if (endLevelKeys) setLevel(tags, numberOf(row.get(endLevelKeys[0])), numberOf(row.get(endLevelKeys[1])));
      return tags;
    },
  };
};
