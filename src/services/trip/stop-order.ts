// The best order of stops, given the cost between each two. Every kind of trip becomes one closed tour through a hub
// that is left like the start and entered like the end; a free start or end costs nothing there.
import { checkChoice, invalidInput, quote, RoutingError } from '../../errors.ts';
import type { EvolutionSettings } from '../../genetic/evolve.ts';
import { evolveTour } from '../../genetic/tour/evolve-tour.ts';
import { exactTour } from '../../genetic/tour/exact.ts';
import type { CostTable } from '../../genetic/tour/tour.ts';

export const ORDER_METHODS = ['auto', 'exact', 'genetic'] as const;

export interface TripShape {
  /** Returns to the start. Default: true, unless `fixedEnd` is set. */
  roundTrip?: boolean;
  /** Starts at the first stop. Default true. */
  fixedStart?: boolean;
  /** Visits the last stop last. Default false. */
  fixedEnd?: boolean;
}

export interface OrderOptions extends TripShape, Partial<EvolutionSettings> {
  /** `auto` is exact for up to 15 stops, and genetic beyond. */
  method?: (typeof ORDER_METHODS)[number];
}

export interface StopOrder {
  /** The index of each stop, in the order of visiting. A round trip's return is not repeated. */
  order: number[];
  /** No better order exists. */
  exact: boolean;
}

const AUTO_EXACT_STOPS = 15;
const MAX_EXACT_STOPS = 20;

export function shapeOf({
  fixedStart = true,
  fixedEnd = false,
  roundTrip = !fixedEnd,
}: TripShape): Required<TripShape> {
  for (const [name, value] of Object.entries({ roundTrip, fixedStart, fixedEnd })) {
    if (typeof value !== 'boolean') throw invalidInput(`${name} is ${quote(value)}; expected true or false.`);
  }
  return { roundTrip, fixedStart, fixedEnd };
}

/** `table` may hold Infinity; the order then has as few such legs as could be found. */
export function bestOrder(table: CostTable, options: OrderOptions): StopOrder {
  const { size } = table;
  const method = checkChoice('method', options.method ?? 'auto', ORDER_METHODS);
  if (method === 'exact' && size > MAX_EXACT_STOPS) {
    const message = `The trip has ${size} stops; the exact method's limit is ${MAX_EXACT_STOPS}. Use the method auto.`;
    throw new RoutingError('TooBig', message);
  }
  const exact = method === 'exact' || (method === 'auto' && size <= AUTO_EXACT_STOPS);
  const { roundTrip, fixedStart, fixedEnd } = shapeOf(options);
  const last = fixedEnd ? size - 1 : undefined;
  const first = fixedStart || (roundTrip && !fixedEnd) ? 0 : undefined;
  const free = Array.from({ length: size }, (_, stop) => stop).filter((stop) => stop !== first && stop !== last);
  const leaving = [first ?? (roundTrip ? last : undefined), ...free];
  const entering = [last ?? (roundTrip ? first : undefined), ...free];

  const tourTable = finiteTable(table, leaving, entering);
  const tour = [...(exact ? exactTour(tourTable) : evolveTour(tourTable, options)).order];
  const hub = tour.indexOf(0);
  const between = [...tour.slice(hub + 1), ...tour.slice(0, hub)].map((place) => free[place - 1]);
  return { order: [first, ...between, last].filter((stop) => stop !== undefined), exact };
}

/** The costs from each of `leaving` to each of `entering`. A missing leg costs more than any whole tour without one. */
function finiteTable(table: CostTable, leaving: Array<number | undefined>, entering: typeof leaving): CostTable {
  const size = leaving.length;
  const missing = (table.costs.reduce((most, cost) => (cost > most && cost < Infinity ? cost : most), 0) + 1) * size;
  const costs = new Float64Array(size * size);
  leaving.forEach((from, row) => {
    entering.forEach((to, column) => {
      if (from === undefined || to === undefined) return;
      costs[row * size + column] = Math.min(table.costs[from * table.size + to], missing);
    });
  });
  return { size, costs };
}
