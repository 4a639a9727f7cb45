// The services that OSRM does not have. They answer with the library's own results.
import { traceEvolution } from '../../services/compare/trace.ts';
import { type Call, SLOW } from '../call.ts';
import { ApiError } from '../errors.ts';
import { geneticOptionsOf } from '../genetic-options.ts';
import { checkCount, checkOnePoint, LIMITS } from '../limits.ts';
import { parseNumber } from '../options.ts';

export function isochroneService(call: Call): object {
  const { router, options, points, shared } = call;
  checkCount('coordinates', points.length, 1, LIMITS.isochronePoints);
  const [seconds, meters] = ['seconds', 'meters'].map((name) =>
    options
      .text(name)
      ?.split(',')
      .map((item) => parseNumber(name, item, 0, Number.MAX_VALUE)),
  );
  checkCount('limits in seconds or meters', (seconds ?? meters ?? []).length, 1, LIMITS.isochroneLimits);
  const direction = options.choice('direction', ['from', 'to']);
  const roads = options.flag('roads');
  const maxSnapMeters = options.number('radius');
  options.finish();
  call.need(SLOW);
  return {
    code: 'Ok',
    ...router.isochrone(points, { ...shared, seconds, meters, direction, roads, maxSnapMeters }),
  };
}

export function loopService(call: Call): object {
  const { router, options, points, shared } = call;
  checkOnePoint(points);
  const distanceMeters = options.number('meters');
  const settings = {
    seed: options.number('seed'),
    steps: options.flag('steps'),
    maxSnapMeters: options.number('radius'),
  };
  options.finish();
  if (distanceMeters === undefined)
    throw new ApiError('InvalidOptions', 'The length is missing; expected meters=5000 or the like.');
  call.need(SLOW);
  return { code: 'Ok', ...router.loop(points[0], { ...shared, ...settings, distanceMeters }) };
}

/** On two coordinates or on random pairs. With `trace`, what A* and the genetic algorithm did on one pair, to draw. */
export function compareService(call: Call): object {
  const { router, options, points, shared } = call;
  const isTrace = options.flag('trace');
  if (isTrace || points.length > 0) checkCount('coordinates', points.length, 2, 2);
  const pairs = points.length === 0 ? options.number('pairs') : undefined;
  checkCount('pairs', pairs ?? 1, 1, LIMITS.comparePairs);
  const settings = { ...geneticOptionsOf(options), maxSnapMeters: options.number('radius') };
  options.finish();
  call.need(SLOW);
  const [from, to] = points;
  if (isTrace) return { code: 'Ok', ...traceEvolution(call.queryGraph(), from, to, settings) };
  return { code: 'Ok', ...router.compare({ ...shared, ...settings, pairs, from, to }) };
}
