import { invalidInput, quote } from '../../errors.ts';
import { member, numberOf, textOf } from '../features/row.ts';
import type { FeatureSink } from '../features/sink.ts';
import type { OpenFile } from '../open-file.ts';
import { geometryOfWkt } from './wkt.ts';
import { childText, readElements, type XmlElement } from './xml.ts';

type Data = Record<string, string | undefined>;

/** Each edge becomes a line with the columns that OSMnx gives one. */
export async function readGraphMl({ reader }: OpenFile, sink: FeatureSink): Promise<void> {
  const names = new Map<string | undefined, string | undefined>();
  const defaults: Record<'node' | 'edge', Data> = { node: {}, edge: {} };
  const nodes = new Map<string | undefined, number[]>();
  /** Edges may come before their nodes. */
  const waiting: Array<() => void> = [];
  let edgeCount = 0;

  const dataOf = ({ name, children }: XmlElement): Data => ({
    ...defaults[name as 'node' | 'edge'],
    ...Object.fromEntries(
      children.flatMap(({ name, attributes: { key }, text }) =>
        name === 'data' ? [[names.get(key) ?? key, text.trim()]] : [],
      ),
    ),
  });
  const positionOf = (id: string | undefined): number[] => {
    const position = nodes.get(id);
    if (position && !position.some(Number.isNaN)) return position;
    throw invalidInput(
      `The GraphML node ${quote(id)} is missing or has no position; expected x and y, or lon and lat.`,
    );
  };

  await readElements(reader, 'GraphML', ['key', 'node', 'edge', 'data'], (element, parent) => {
    const { name, attributes } = element;
    if (name === 'key') {
      const [title, fallback] = [attributes['attr.name'] ?? attributes.id ?? '', childText(element, 'default')];
      names.set(attributes.id, title);
      if (fallback && (attributes.for === 'node' || attributes.for === 'edge'))
        defaults[attributes.for][title] = fallback;
    } else if (name === 'data') {
      // Older OSMnx writes `{'init': 'epsg:4326'}` or `+init=epsg:4326`.
      if (names.get(attributes.key) === 'crs')
        sink.crs = /init\W+(epsg:\d+)/i.exec(element.text)?.[1] ?? element.text.trim();
    } else if (name === 'node') {
      const data = dataOf(element);
      const first = (...keys: string[]): number => numberOf(keys.map((key) => member(data, key)).find(Boolean));
      nodes.set(attributes.id, [first('x', 'lon', 'lng', 'longitude'), first('y', 'lat', 'latitude')]);
    } else {
      const { geometry: wkt, ...data } = dataOf(element);
      const { source: u, target: v, id: key = '0', directed } = attributes;
      const isDirected = directed === undefined ? parent?.attributes.edgedefault === 'directed' : directed === 'true';
      const oneway = textOf(member(data, 'oneway')) || String(isDirected);
      const rowId = edgeCount++;
      // An undirected graph of OSMnx keeps the direction of travel in `from` and `to`.
      const ends = nodes.has(data.from) && nodes.has(data.to) ? [data.from, data.to] : [u, v];
      const add = (): void => {
        const line = wkt ? geometryOfWkt(wkt, `Edge ${rowId + 1} of the GraphML`, sink) : undefined;
        sink.row(
          rowId,
          { u, v, key, ...data, oneway },
          line ?? { type: 'LineString', coordinates: ends.map(positionOf) },
        );
      };
      if (wkt || ends.every((id) => nodes.has(id))) add();
      else waiting.push(add);
    }
  });
  for (const add of waiting) add();
}
