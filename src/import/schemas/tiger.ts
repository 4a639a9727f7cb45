import { table } from '../../network/tags.ts';
import { codeOf } from '../features/row.ts';
import { copyText, lookUp, ORDINARY_ROAD, type Recogniser } from './schema.ts';

const CLASSES = table<Record<string, string>>({
  // TIGER gives no directions, so the one-way that a motorway implies would be a guess.
  s1100: { highway: 'motorway', oneway: 'no' },
  s1200: { highway: 'primary' },
  s1400: { highway: 'residential' },
  s1500: { highway: 'track' },
  s1630: { highway: 'motorway_link' },
  s1640: { highway: 'unclassified' },
  s1710: { highway: 'footway' },
  s1720: { highway: 'steps' },
  s1730: { highway: 'service', service: 'alley' },
  s1740: { highway: 'service', access: 'private' },
  s1750: { highway: 'service', access: 'private' },
  s1780: { highway: 'service', service: 'parking_aisle' },
  s1810: { highway: 'track' },
  s1820: { highway: 'cycleway' },
  s1830: { highway: 'bridleway' },
});

/** The roads and edges of the US Census Bureau's TIGER/Line. Its lines share a vertex wherever it has a node. */
export const tiger: Recogniser = (source) => {
  if (!source.columns.has('mtfcc')) return undefined;
  return {
    name: 'TIGER',
    hasOwnTopology: true,
    directionKeys: [],
    // The roads file holds a line once for each of its names.
    mayRepeat: (tags) => (tags.oneway ?? 'no') === 'no',
    tagsOf(row) {
      const isRoad = codeOf(row.get('mtfcc')).startsWith('s') || codeOf(row.get('roadflg')) === 'y';
      if (!isRoad) return 'lines without a road class';
      const tags = { highway: ORDINARY_ROAD, ...lookUp(source, row, 'mtfcc', CLASSES) };
      copyText(tags, 'name', row, 'fullname');
      return tags;
    },
  };
};
