import type { Network } from '../network/network.ts';
import { Clock } from '../traffic/clock.ts';
import type { Route } from './route-feature.ts';

/** Returns the function from seconds under way to what the map's clocks then show. */
export function clockFrom({ place }: Network, departAt: string | Date): (seconds: number) => string {
  const clock = Clock.of(place.timeZone);
  const start = clock.instantOf(departAt);
  return (seconds) => clock.write(start + seconds);
}

/** Adds clock times to a route, its legs and their steps, if it has a time of departure. */
export function withClockTimes<T extends Route>(route: T, network: Network, departAt?: string | Date): T {
  if (departAt === undefined) return route;
  const timeAfter = clockFrom(network, departAt);
  let seconds = 0;
  for (const leg of route.properties.legs) {
    leg.departAt = timeAfter(seconds);
    const end = seconds + leg.durationSeconds;
    for (const step of leg.steps ?? []) {
      step.time = timeAfter(step.type === 'arrive' ? end : seconds);
      seconds += step.durationSeconds;
    }
    seconds = end;
    leg.arriveAt = timeAfter(end);
  }
  route.properties.departAt = timeAfter(0);
  route.properties.arriveAt = timeAfter(seconds);
  return route;
}
