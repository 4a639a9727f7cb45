import { table } from '../../network/tags.ts';
import { codeOf } from '../features/row.ts';
import { copyText, lookUp, type MutableTags, ORDINARY_ROAD, type Recogniser } from './schema.ts';

const CLASSES = table<MutableTags>({
  motorway: { highway: 'motorway' },
  'a road': { highway: 'primary' },
  'b road': { highway: 'secondary' },
  'minor road': { highway: 'tertiary' },
  'local road': { highway: 'residential' },
  'local access road': { highway: 'service' },
  'restricted local access road': { highway: 'service', access: 'private' },
  'secondary access road': { highway: 'service', service: 'alley' },
});
const HAS_SLIP_ROADS = ['motorway', 'trunk', 'primary', 'secondary', 'tertiary'];

/** Ordnance Survey's Open Roads, by the field names of its GeoPackage, its GML and its shapefiles. */
export const openRoads: Recogniser = (source) => {
  const { columns } = source;
  const formKey = columns.first('form_of_way', 'formofway');
  const classKey = columns.first('road_function', 'roadfunction', ...(formKey ? ['function'] : []));
  if (!classKey || !columns.codesOf(classKey).some((code) => CLASSES[code])) return undefined;
  const [startKey, endKey] = [columns.first('start_node', 'startnode'), columns.first('end_node', 'endnode')];
  return {
    name: 'OS Open Roads',
    hasOwnTopology: true,
    directionKeys: [],
    endIdKeys: startKey && endKey ? [startKey, endKey] : undefined,
    tagsOf(row) {
      // The source gives no directions, so none may be implied by a motorway or a roundabout.
      const tags: MutableTags = { highway: ORDINARY_ROAD, oneway: 'no', ...lookUp(source, row, classKey, CLASSES) };
      const isPrimaryRoute =
        codeOf(row.get('primary_route') ?? row.get('primaryroute') ?? row.get('primary')) === 'true';
      const form = codeOf(row.get(formKey ?? ''));
      if (isPrimaryRoute && tags.highway === 'primary') tags.highway = 'trunk';
      if (form === 'slip road' && HAS_SLIP_ROADS.includes(tags.highway)) tags.highway += '_link';
      if (form === 'guided busway') tags.highway = 'bus_guideway';
      if (codeOf(row.get('road_structure') ?? row.get('structure')).includes('tunnel')) tags.tunnel = 'yes';
      copyText(tags, 'name', row, 'name_1', 'name1');
      copyText(tags, 'ref', row, 'road_classification_number', 'roadclassificationnumber', 'roadnumber');
      return tags;
    },
  };
};
