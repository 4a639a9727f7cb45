import type { Geometry, Position } from 'geojson';
import { cellOf, escaped, type Features, fieldsOf, labelOf, polygonsOf, XML_DECLARATION } from './features.ts';

/** KML's `int` has 32 bits, which ids outgrow. */
const TYPES = { boolean: 'bool', integer: 'double', real: 'double', text: 'string' };

export function* writeKml({ each }: Features): Generator<string> {
  const fields = fieldsOf(each());
  yield `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n<Schema name="fields" id="fields">\n`;
  for (const { name, type } of fields) yield `  <SimpleField name="${escaped(name)}" type="${TYPES[type]}"/>\n`;
  yield '</Schema>\n';
  for (const feature of each()) {
    const data = fields.map(({ name }) => {
      const cell = cellOf(feature.properties, name);
      return cell === null ? '' : `<SimpleData name="${escaped(name)}">${escaped(cell)}</SimpleData>`;
    });
    const label = labelOf(feature);
    yield `<Placemark>${label === undefined ? '' : `<name>${escaped(label)}</name>`}`;
    yield `<ExtendedData><SchemaData schemaUrl="#fields">${data.join('')}</SchemaData></ExtendedData>`;
    yield `${shapeOf(feature.geometry)}</Placemark>\n`;
  }
  yield '</Document></kml>\n';
}

function shapeOf(geometry: Geometry): string {
  const list = (positions: Position[]): string => `<coordinates>${positions.join(' ')}</coordinates>`;
  if (geometry.type === 'Point') return `<Point>${list([geometry.coordinates])}</Point>`;
  if (geometry.type === 'LineString')
    return `<LineString><tessellate>1</tessellate>${list(geometry.coordinates)}</LineString>`;
  const boundary = (ring: Position[], i: number): string => {
    const side = i === 0 ? 'outerBoundaryIs' : 'innerBoundaryIs';
    return `<${side}><LinearRing>${list(ring)}</LinearRing></${side}>`;
  };
  const polygons = polygonsOf(geometry).map((rings) => `<Polygon>${rings.map(boundary).join('')}</Polygon>`);
  return `<MultiGeometry>${polygons.join('')}</MultiGeometry>`;
}
