// Fields whose names say what they hold, in a file that follows no schema for them.

import { placeOf } from '../../network/place.ts';
import { OSM_CLASSES, table } from '../../network/tags.ts';
import type { Source } from './schema.ts';
import { SPEED_TEXT, type SpeedUnit, unitInName } from './speed.ts';

/** Each is matched against a field's name without its spaces and underscores. The first that fits is taken. */
const NAME_KEYS = [/^(street|st|road)?full(street)?name$/, /^street$/, /^(street|st|str|road|rd)name$/];
const CLASS_KEYS = [/^(road|rd|street|st|func|functional)?class(ification)?$/, /^(road|rd)?(type|category)$/];
const SPEED = '(avg|average|travel|posted|max|car)?(speed|spd)(lim|limit)?(kmh|kph|kmph|mph)?|kmh|kph|mph';
const SPEED_KEYS = {
  '': new RegExp(`^(${SPEED})$`),
  ':forward': sidedKey('ft|fwd|forward|ab'),
  ':backward': sidedKey('tf|bwd|backward|rev|reverse|ba'),
};

function sidedKey(side: string): RegExp {
  return new RegExp(`^((${side})(${SPEED})|(${SPEED})(${side})(kmh|kph|mph)?)$`);
}

const classes = (name: string, words: string): Array<[string, string]> => words.split(',').map((word) => [word, name]);
/** OSM's classes, and the words of functional classification. */
export const CLASS_WORDS = table(
  Object.fromEntries([
    ...[...OSM_CLASSES].map((name): [string, string] => [name, name]),
    // In OSM a "road" is one of unknown class, which cars avoid; in anyone else's file it is just a road.
    ...classes('unclassified', 'road'),
    // OSM's motorway would imply a one-way, which these words do not.
    ...classes('trunk', 'freeway,expressway,interstate,highway'),
    ...classes('primary', 'arterial,major arterial,principal arterial'),
    ...classes('secondary', 'minor arterial'),
    ...classes('tertiary', 'collector,major collector,minor collector'),
    ...classes('residential', 'local,local road,local street'),
    ...classes('service', 'alley,laneway,driveway,private'),
    ...classes('footway', 'walkway,sidewalk,footpath'),
    ...classes('path', 'trail'),
  ]),
);

/** The time zones of the lands that sign speeds in miles. */
const MPH_ZONE =
  /^(America\/(New_York|Detroit|Chicago|Menominee|Denver|Boise|Phoenix|Los_Angeles|Anchorage|Juneau|Sitka|Nome|Indiana|Kentucky|North_Dakota|Puerto_Rico|Nassau|Belize|Cayman|St_|Antigua|Dominica|Grenada|Tortola|Anguilla)|Pacific\/(Honolulu|Guam|Saipan|Pago_Pago|Apia)|Europe\/(London|Isle_of_Man|Jersey|Guernsey)|Africa\/Monrovia)/;

export interface SpeedField {
  key: string;
  /** That of the tag, for a speed in one direction. */
  suffix: string;
}

function keyLike({ columns }: Source, patterns: RegExp[], fits: (code: string) => boolean): string | undefined {
  const keys = [...columns.keys()];
  return patterns
    .flatMap((pattern) => keys.filter((key) => pattern.test(key.replace(/[\s_()/-]/g, ''))))
    .find((key) => columns.codesOf(key).some(fits));
}

export function plainNameKey(source: Source): string | undefined {
  return source.columns.has('name') ? undefined : keyLike(source, NAME_KEYS, (code) => /\p{L}/u.test(code));
}

export function plainClassKey(source: Source): string | undefined {
  return keyLike(source, CLASS_KEYS, (code) => CLASS_WORDS[code] !== undefined && code !== 'road');
}

export function plainSpeedFields(source: Source): SpeedField[] {
  const isSpeed = (code: string): boolean => SPEED_TEXT.test(code) && Number.parseFloat(code) > 0;
  // OSM's own `maxspeed` is a limit, which the profile reads.
  const others = new RegExp(`^(?!maxspeed$)${SPEED_KEYS[''].source.slice(1)}`);
  return Object.entries({ ...SPEED_KEYS, '': others }).flatMap(([suffix, pattern]) => {
    const key = keyLike(source, [pattern], isSpeed);
    return key === undefined ? [] : [{ key, suffix }];
  });
}

/** The unit by the field's name or values; else km/h, unless the map lies where it could as well be mph. */
export function plainSpeedUnit({ builder, columns }: Source, key: string): SpeedUnit | undefined {
  const named = unitInName(key) ?? unitInName(columns.codesOf(key).join().replaceAll('/', ''));
  const [lon, lat] = builder.nodeCoordinates.items;
  return named ?? (MPH_ZONE.test(placeOf([[lon, lat]]).timeZone) ? undefined : 'km/h');
}
