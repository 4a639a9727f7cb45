import type { QueryGraph } from '../engine/query-graph.ts';
import type { LonLat } from '../geo/sphere.ts';
import type { Itinerary } from '../itinerary/itinerary.ts';
import { type EdgeSpan, edgeSpansOf, emptySpanAt, type Leg } from '../itinerary/legs.ts';
import { lineOf } from '../itinerary/line.ts';
import { isMotorVehicle } from '../profile/profile.ts';
import { annotationNames, annotationOf } from './annotations.ts';
import { encodeLine, GEOMETRIES, type GeometryFormat, simplified } from './geometry.ts';
import type { Options } from './options.ts';
import { osrmStepsOf } from './osrm-steps.ts';
import { tenths } from './waypoints.ts';

/** What a request wants to know of each route. */
export interface RouteFormat {
  overview: 'simplified' | 'full' | 'false' | 'by_legs';
  geometries: GeometryFormat;
  steps: boolean;
  annotations: string[];
}

export function routeFormatOf(options: Options): RouteFormat {
  return {
    overview: options.choice('overview', ['simplified', 'full', 'false', 'by_legs']),
    geometries: options.choice('geometries', GEOMETRIES),
    steps: options.flag('steps') ?? false,
    annotations: annotationNames(options),
  };
}

export function needsTotalsOnly({ overview, steps, annotations }: RouteFormat): boolean {
  return overview === 'false' && !steps && annotations.length === 0;
}

/** `stops` are the points at which legs end; by default all. */
export function osrmRouteOf(
  queryGraph: QueryGraph,
  { snaps, legs }: Itinerary,
  format: RouteFormat,
  stops?: number[],
): object {
  const { weightScale, profile } = queryGraph.engine.roads;
  const { overview, geometries } = format;
  let line: LonLat[] | undefined;
  const osrmLegs = (stops ?? snaps).slice(1).map((_, index) => {
    const first = stops ? stops[index] : index;
    const last = stops ? stops[index + 1] : index + 1;
    const parts = legs.slice(first, last);
    let legLine =
      overview === 'false' ? undefined : lineOf(queryGraph, { snaps: snaps.slice(first, last + 1), legs: parts });
    if (legLine && overview !== 'by_legs') {
      // Simplifying leg by leg keeps every waypoint on the line.
      if (overview === 'simplified') legLine = simplified(legLine);
      if (!line) line = legLine;
      else for (let i = 1; i < legLine.length; i++) line.push(legLine[i]);
    }
    const spans = format.steps || format.annotations.length > 0 ? joinedSpans(queryGraph, parts) : [];
    if (spans.length === 0) spans.push(emptySpanAt(snaps[first]));
    const guidance = format.steps ? osrmStepsOf(queryGraph, spans, snaps[first], snaps[last], geometries) : undefined;
    return {
      steps: guidance?.steps ?? [],
      summary: guidance?.summary ?? '',
      geometry: legLine && overview === 'by_legs' ? encodeLine(legLine, geometries) : undefined,
      annotation: format.annotations.length > 0 ? annotationOf(queryGraph, spans, format.annotations) : undefined,
      weight: tenths(sum(parts, 'cost') / weightScale),
      duration: tenths(sum(parts, 'seconds')),
      distance: tenths(sum(parts, 'meters')),
    };
  });
  const timeName = isMotorVehicle(profile) ? 'routability' : 'duration';
  return {
    geometry: line && encodeLine(line, geometries),
    legs: osrmLegs,
    weight_name: profile.minimize === 'distance' ? 'distance' : timeName,
    weight: tenths(sum(legs, 'cost') / weightScale),
    duration: tenths(sum(legs, 'seconds')),
    distance: tenths(sum(legs, 'meters')),
  };
}

function sum(legs: readonly Leg[], key: 'cost' | 'seconds' | 'meters'): number {
  return legs.reduce((total, leg) => total + leg[key], 0);
}

/** The spans of consecutive legs, as if the points between them were not there. */
function joinedSpans(queryGraph: QueryGraph, legs: readonly Leg[]): EdgeSpan[] {
  const joined = edgeSpansOf(queryGraph, legs[0]);
  for (const span of legs.slice(1).flatMap((leg) => edgeSpansOf(queryGraph, leg))) {
    const last = joined.at(-1);
    if (last?.directedEdge === span.directedEdge && span.from > 0) last.to = span.to;
    else joined.push(span);
  }
  return joined;
}
