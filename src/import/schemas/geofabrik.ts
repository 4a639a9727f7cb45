import { OSM_CLASSES, table } from '../../network/tags.ts';
import { codeOf, numberOf } from '../features/row.ts';
import { directionCodes, setDirection } from './direction.ts';
import { tagReader } from './osm-tags.ts';
import { lookUp, ORDINARY_ROAD, type Recogniser } from './schema.ts';

const CLASSES = table<Record<string, string>>({
  ...Object.fromEntries([...OSM_CLASSES].map((highway) => [highway, { highway }])),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`track_grade${n}`, { highway: 'track', tracktype: `grade${n}` }])),
  unknown: { highway: ORDINARY_ROAD },
});

/** The roads layer of Geofabrik's free shapefiles. */
export const geofabrik: Recogniser = (source) => {
  const { columns, builder } = source;
  const hasOwnFields = columns.first('osm_id', 'code') !== undefined;
  const hasOwnCodes = columns.has('oneway') && columns.codesOf('oneway').every((code) => 'bft'.includes(code));
  if (!columns.has('fclass') || !(hasOwnFields || hasOwnCodes)) return undefined;
  if (!columns.codesOf('fclass').some((code) => CLASSES[code]) && !columns.has('osm_id')) return undefined;
  const read = tagReader(source, (key) => ['name', 'ref', 'layer', 'bridge', 'tunnel'].includes(key));
  const directions = directionCodes(['f', 't', 'b']);
  return {
    name: 'Geofabrik',
    hasOwnTopology: true,
    directionKeys: 'all',
    tagsOf(row) {
      // Roads have the codes from 5100; railways and waterways share the layout.
      if (numberOf(row.get('code')) >= 5200) return 'lines without a road class';
      const tags = Object.assign(read(row), lookUp(source, row, 'fclass', CLASSES) ?? CLASSES.unknown);
      setDirection(tags, lookUp(source, row, 'oneway', directions));
      const limit = codeOf(row.get('maxspeed'));
      if (Number(limit) > 0) tags.maxspeed = limit;
      else if (Number(limit) !== 0) builder.notUnderstood('maxspeed', row.get('maxspeed'));
      for (const key of ['layer', 'bridge', 'tunnel']) if (tags[key] === 'no' || tags[key] === '0') delete tags[key];
      return tags;
    },
  };
};
