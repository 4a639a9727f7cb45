// Mapbox Vector Tiles 2.1, as far as one layer of lines needs it.
import { PbfWriter } from 'pbf';
import { EXTENT } from './frame.ts';
import type { TileLines } from './pen.ts';

export interface TileFeature {
  /** Text, or whole numbers of at least 0. */
  properties: Record<string, string | number | undefined>;
  lines: TileLines;
}

const TILE = { layer: 3 };
const LAYER = { name: 1, feature: 2, key: 3, value: 4, extent: 5, version: 15 };
const FEATURE = { tags: 2, type: 3, geometry: 4 };
const VALUE = { text: 1, whole: 5 };
const LINE_STRING = 2;
const MOVE_TO = 1;
const LINE_TO = 2;

export function encodeTile(layerName: string, features: readonly TileFeature[]): Uint8Array<ArrayBuffer> {
  const pbf = new PbfWriter();
  const keys = new Map<string, number>();
  const values = new Map<string | number, number>();
  const writeFeature = ({ properties, lines }: TileFeature): void => {
    const tags = Object.entries(properties).flatMap(([key, value]) =>
      value === undefined ? [] : [numberOf(key, keys), numberOf(value, values)],
    );
    pbf.writePackedVarint(FEATURE.tags, tags);
    pbf.writeVarintField(FEATURE.type, LINE_STRING);
    pbf.writePackedVarint(FEATURE.geometry, commandsOf(lines));
  };
  const writeValue = (value: string | number): void =>
    typeof value === 'string' ? pbf.writeStringField(VALUE.text, value) : pbf.writeVarintField(VALUE.whole, value);
  const writeLayer = (): void => {
    pbf.writeVarintField(LAYER.version, 2);
    pbf.writeStringField(LAYER.name, layerName);
    pbf.writeVarintField(LAYER.extent, EXTENT);
    for (const feature of features) pbf.writeMessage(LAYER.feature, writeFeature, feature);
    for (const key of keys.keys()) pbf.writeStringField(LAYER.key, key);
    for (const value of values.keys()) pbf.writeMessage(LAYER.value, writeValue, value);
  };
  if (features.length > 0) pbf.writeMessage(TILE.layer, writeLayer, undefined);
  // A copy of exactly this length, because the buffer is handed to another thread whole.
  return pbf.finish().slice();
}

function numberOf<T>(item: T, numbers: Map<T, number>): number {
  if (!numbers.has(item)) numbers.set(item, numbers.size);
  return numbers.get(item) as number;
}

function commandsOf(lines: TileLines): number[] {
  const commands: number[] = [];
  const zigzag = (value: number): number => (value << 1) ^ (value >> 31);
  let [x, y] = [0, 0];
  for (const line of lines) {
    for (let at = 0; at < line.length; at += 2) {
      if (at === 0) commands.push(MOVE_TO | (1 << 3));
      if (at === 2) commands.push(LINE_TO | ((line.length / 2 - 1) << 3));
      commands.push(zigzag(line[at] - x), zigzag(line[at + 1] - y));
      x = line[at];
      y = line[at + 1];
    }
  }
  return commands;
}
