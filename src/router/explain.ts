import { RoutingError } from '../errors.ts';
import { formatPosition } from '../geo/sphere.ts';
import { islandsOf } from '../network/islands.ts';
import { blockage } from './explain/blockage.ts';
import type { Cause } from './explain/cause.ts';
import { separation } from './explain/separation.ts';
import type { Snap } from './snap.ts';
import type { Terrain } from './terrain.ts';

export type { NoRouteReason } from './explain/cause.ts';

/** The error for a route whose leg from `snaps[leg]` to the next has no way. */
export function noRoute(terrain: Terrain, snaps: Snap[], leg: number): RoutingError {
  const [from, to] = [leg, leg + 1].map((index) => `point ${index + 1} (${formatPosition(snaps[index].location)})`);
  const { reason, location, text } = causeOf(terrain, snaps[leg], snaps[leg + 1]);
  return new RoutingError('NoRoute', `No route from ${from} to ${to}: ${text}`, { point: leg, reason, location });
}

function causeOf(terrain: Terrain, from: Snap, to: Snap): Cause {
  const { ofEdge } = islandsOf(terrain.network);
  const [starts, ends] = [from, to].map(({ spots }) => spots.map(({ edge }) => ofEdge[edge >> 1]));
  if (!starts.some((island) => ends.includes(island)))
    return separation(terrain.network, starts[0], ends[0], to.location);
  return (
    blockage(terrain, from, to) ?? {
      reason: 'via',
      location: from.location,
      text:
        `there is a way, but not for one who arrives at ${formatPosition(from.location)} from the point before. ` +
        'Move the via point, or allow turning there with --no-continue-straight (continueStraight: false).',
    }
  );
}
