import { coordEach } from '@turf/meta';
import type { Feature, Geometry, Position } from 'geojson';
import type { Properties } from '../../network/network.ts';
import { damaged } from '../bytes.ts';
import { isLonLat } from '../crs/names.ts';
import { isObject, member } from './row.ts';
import { crsNameOf, type FeatureSink } from './sink.ts';

/** Keeps features as they are, for the few that points and areas come in. */
export class FeatureList implements FeatureSink {
  readonly wanted: FeatureSink['wanted'];
  readonly report = { format: 'GeoJSON', skipped: {}, notes: [] };
  crs?: string;
  private readonly features: Feature[] = [];

  constructor(wanted: FeatureSink['wanted']) {
    this.wanted = wanted;
  }

  add(value: unknown): void {
    this.crs = crsNameOf(member(value, 'crs')) || this.crs;
    const items = member(value, 'type') === 'FeatureCollection' ? (member(value, 'features') ?? []) : value;
    if (Array.isArray(items)) for (const item of items) this.add(item);
    else if (member(value, 'type') === 'Feature') this.features.push(value as Feature);
    else this.features.push({ type: 'Feature', properties: {}, geometry: value as Geometry });
  }

  row(rowId: number, properties: Properties, geometry: unknown): void {
    const id = member(properties, 'id') === undefined ? rowId : undefined;
    this.features.push({ type: 'Feature', id, properties, geometry: geometry as Geometry });
  }

  /** The features in degrees. `crs` beats the file's own. */
  async finish(crs = this.crs): Promise<Feature[]> {
    if (crs === undefined || isLonLat(crs)) return this.features;
    const positions: Position[] = [];
    try {
      for (const { geometry } of this.features)
        if (isObject(geometry)) coordEach(geometry, (at) => void positions.push(at));
    } catch (error) {
      throw damaged(this.report.format, error);
    }
    await toDegrees(positions, crs);
    return this.features;
  }
}

/** Converts in place. */
export async function toDegrees(positions: Position[], crs: string): Promise<void> {
  const { reproject } = await import('../crs/projection.ts');
  const xy = Float64Array.from(positions.flatMap((position) => [position?.[0], position?.[1]]));
  await reproject(xy, crs, { notes: [] });
  for (const [i, position] of positions.entries()) [position[0], position[1]] = xy.subarray(2 * i, 2 * i + 2);
}
