// The text formats as people and other programs write them.
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bytesOf, load, rejection, units } from '../helpers/formats.ts';

const WKT = 'LINESTRING (0 0, 0.001 0)';
const kml = (geometry, root = '<kml xmlns="http://www.opengis.net/kml/2.2">') =>
  `${root}<Document><Folder><Placemark><name><![CDATA[Storgatan]]></name>${geometry}</Placemark></Folder></Document></kml>`;
const KML = kml('<LineString><coordinates>\n 0,0,5\n 0.001, 0, 5 </coordinates></LineString>');
const graphMl = (body, edges = 'undirected') =>
  `<graphml><key id="a" for="node" attr.name="lon"/><key id="b" for="node" attr.name="lat"><default>0</default></key>
  <key id="n" for="edge" attr.name="name"/><graph edgedefault="${edges}">${body}</graph></graphml>`;
const NODES = '<node id="p"><data key="a">0</data></node><node id="q"><data key="a">0.001</data></node>';
const EDGE = '<edge source="p" target="q"><data key="n">Storgatan</data></edge>';
const TOPOLOGY = {
  type: 'Topology',
  transform: { scale: [0.001, 0.001], translate: [0, 0] },
  objects: {
    rivers: { type: 'GeometryCollection', geometries: [] },
    roads: {
      type: 'GeometryCollection',
      geometries: [{ type: 'LineString', arcs: [-1], properties: { name: 'Storgatan' } }],
    },
  },
  arcs: [
    [
      [0, 0],
      [1, 0],
    ],
  ],
};
const ESRI = {
  spatialReference: { wkid: 102100 },
  features: [
    {
      attributes: { OBJECTID: 4, name: 'Storgatan' },
      geometry: {
        paths: [
          [
            [0, 0],
            [111.3195, 0],
          ],
        ],
      },
    },
  ],
};

const FILES = {
  KML,
  'KML after a comment': `\ufeff\r\n<?xml version="1.0"?>\r\n<!-- a > b -->\r\n${KML}`,
  'a KML track': kml('<gx:Track><gx:coord>0 0 1</gx:coord><gx:coord>0.001 0 1</gx:coord></gx:Track>'),
  KMZ: zipSync({ 'doc.kml': bytesOf(KML), 'files/icon.png': bytesOf('') }),
  'a GPX track': `<gpx><wpt lon="5" lat="5"/><trk><name>Storgatan</name><trkseg><trkpt lat="0" lon="0"><name>x</name></trkpt><trkpt lat='0' lon='0.001'/></trkseg></trk></gpx>`,
  'a GPX route in UTF-16': Buffer.from(
    '\ufeff<gpx><rte><name>Storgatan</name><rtept lat="0" lon="0"/><rtept lat="0" lon="0.001"/></rte></gpx>',
    'utf16le',
  ),
  GraphML: graphMl(NODES + EDGE),
  'GraphML with its edges first': graphMl(EDGE + NODES),
  TopoJSON: JSON.stringify(TOPOLOGY),
  'Esri JSON': JSON.stringify(ESRI, null, 2),
  CSV: `WKT,name\n"${WKT}",Storgatan\n`,
  'CSV from a spreadsheet': `\ufeffRoads\r\n;\r\nName;geom\r\nStorgatan;${WKT}\r\n;\r\nnone;\r\n`,
  'CSV with tabs and heights': 'name\tshape\nStorgatan\tmultilinestring z ((0 0 9,0.001 0 9))',
  'CSV from PostGIS': `c name,name,geom\n# a note\nx,Storgatan,"SRID=3857;LINESTRING(0 0,111.3195 0)"\n`,
};

test.each(Object.entries(FILES))('%s gives its road', async (_, file) => {
  const router = await load(file);
  expect([units(router, [0.1, 0], [0.9, 0]), units(router, [0.9, 0], [0.1, 0])]).toEqual([0.8, 0.8]);
  expect(router.engine.network.edgeTags(0).name).toBe('Storgatan');
});

test('an edge of a directed graph is one-way', async () => {
  expect((await load(graphMl(NODES + EDGE, 'directed'))).toAdjacencyList().map(({ edges }) => edges.length)).toEqual([
    1, 0,
  ]);
});

const LONG_ARC = Array.from({ length: 50_000 }, () => [1, 0]);

test.each([
  ['cut KML', KML.slice(0, -9), /KML is truncated/],
  ['deep KML', `<kml>${'<a>'.repeat(500)}`, /nested more than 100/],
  ['KML with words for numbers', KML.replace('0.001', 'east'), /two finite numbers/],
  ['GraphML without positions', graphMl(EDGE), /node "p" is missing/],
  ['a missing arc', { ...TOPOLOGY, arcs: [] }, /TopoJSON is truncated or damaged/],
  [
    'one arc over and over',
    { ...TOPOLOGY, arcs: [LONG_ARC], objects: { a: { type: 'LineString', arcs: Array(999).fill(0) } } },
    /the limit is/,
  ],
  ['one page of Esri JSON', { ...ESRI, exceededTransferLimit: true }, /only one page/],
  ['cut WKT', `WKT\n"${WKT}"\n"LINESTRING (0 0, 1"`, /Line 3 .*expected WKT/],
  ['WKT without a header', `"${WKT}",a\n"${WKT}",b`, /no header/],
  ['a FlatGeobuf header of 4 GB', Buffer.from('fgb\x03fgb\0\xff\xff\xff\xff', 'latin1'), /larger than 64 MB/],
])('%s is refused', async (_, file, message) => expect((await rejection(load(file))).message).toMatch(message));
