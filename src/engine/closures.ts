// Roads that are closed or slowed for one request.
import type { GeoJSON, Position } from 'geojson';
import { invalidInput, quote } from '../errors.ts';
import type { SourceId } from '../network/network.ts';
import type { RoadGraphArrays } from '../profile/road-graph.ts';
import { CLOSED, withFactors } from './closures/apply.ts';
import { edgesTouching, polygonsIn } from './closures/areas.ts';
import { edgesOfKind, edgesWithId, kindNamed, type RoadKind } from './closures/roads.ts';
import type { Engine } from './engine.ts';

/** A kind of road, the id of a way or feature, or GeoJSON polygons. `{ id }` is for an id that is also a kind's name. */
export type Avoidable = RoadKind | SourceId | { id: SourceId } | GeoJSON;

export interface ClosureOptions {
  /** Roads that this request may not use. */
  avoid?: Avoidable | readonly Avoidable[];
  /** By the id of a way or feature, what its speed is multiplied by: above 0, up to 1. */
  speedFactors?: Readonly<Record<string, number>> | ReadonlyMap<SourceId, number>;
}

/** A request's closures, checked. As JSON it is the key under which their weights are kept. */
interface Closures {
  kinds: RoadKind[];
  areas: Position[][][];
  factors: Array<[SourceId, number]>;
}

/** Each set of closures holds about 20 bytes an arc. */
const KEPT_CLOSURES = 8;
const keptByEngine = new WeakMap<Engine, Map<string, RoadGraphArrays>>();

/** The engine's arrays under a request's closures. The latest few are kept, by content, since requests repeat them. */
export function arraysUnder(engine: Engine, { avoid, speedFactors }: ClosureOptions): RoadGraphArrays {
  if (avoid === undefined && speedFactors === undefined) return engine.roads.arrays;
  const closures: Closures = { kinds: [], areas: [], factors: checkFactors(speedFactors ?? {}) };
  for (const item of [avoid ?? []].flat()) addAvoided(closures, item);
  if (Object.values(closures).every(({ length }) => length === 0)) return engine.roads.arrays;

  const kept = keptByEngine.get(engine) ?? new Map<string, RoadGraphArrays>();
  keptByEngine.set(engine, kept);
  const key = JSON.stringify(closures);
  const arrays = kept.get(key) ?? withFactors(engine, factorsByEdge(engine, closures));
  kept.delete(key);
  kept.set(key, arrays);
  if (kept.size > KEPT_CLOSURES) kept.delete(kept.keys().next().value as string);
  return arrays;
}

function isId(value: unknown): value is SourceId {
  return typeof value === 'string' || Number.isFinite(value);
}

function addAvoided({ kinds, areas, factors }: Closures, item: Avoidable): void {
  const kind = typeof item === 'string' && kindNamed(item);
  const isObject = typeof item === 'object' && item !== null;
  if (kind) kinds.push(kind);
  else if (isId(item)) factors.push([item, CLOSED]);
  else if (isObject && 'type' in item) for (const rings of polygonsIn(item)) areas.push(rings);
  else if (isObject && isId(item.id)) factors.push([item.id, CLOSED]);
  else {
    throw invalidInput(
      `avoid holds ${quote(item)}; expected tolls, motorways, ferries, a road's id or GeoJSON polygons, or a list of these.`,
    );
  }
}

function checkFactors(factors: NonNullable<ClosureOptions['speedFactors']>): Array<[SourceId, number]> {
  if (typeof factors !== 'object' || Array.isArray(factors)) {
    throw invalidInput(`speedFactors is ${quote(factors)}; expected factors by road id, such as { 4711: 0.5 }.`);
  }
  const entries: Array<[SourceId, number]> = factors instanceof Map ? [...factors] : Object.entries(factors);
  for (const [id, factor] of entries) {
    if (isId(id) && typeof factor === 'number' && factor > 0 && factor <= 1) continue;
    throw invalidInput(
      `The speed factor of ${quote(id)} is ${quote(factor)}; expected a number above 0, up to 1. To close a road, use avoid.`,
    );
  }
  return entries;
}

function factorsByEdge({ network, profile }: Engine, { kinds, areas, factors }: Closures): Map<number, number> {
  const byEdge = new Map<number, number>();
  const slow = (edges: Iterable<number>, factor: number): void => {
    for (const edge of edges) byEdge.set(edge, Math.min(factor, byEdge.get(edge) ?? 1));
  };
  for (const [id, factor] of factors) slow(edgesWithId(network, id), factor);
  for (const kind of new Set(kinds)) slow(edgesOfKind(network, kind, profile.base), CLOSED);
  for (const rings of areas) slow(edgesTouching(network, rings), CLOSED);
  return byEdge;
}
