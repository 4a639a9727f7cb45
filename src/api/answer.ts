// The HTTP API without HTTP: the server's threads and the page's Web Worker all answer through this.
import { quote } from '../errors.ts';
import { table } from '../network/tags.ts';
import type { Router } from '../router/router.ts';
import { Call, Deferral, INSTANT, type Lane, QUICK, SLOW } from './call.ts';
import { ApiError, type Reply, replyForError } from './errors.ts';
import { compareService, isochroneService, loopService } from './extra-services.ts';
import { nearestService } from './nearest-service.ts';
import { answerForPage } from './page-services.ts';
import { parseRequest, type RawRequest } from './request.ts';
import { routeService } from './route-service.ts';
import { tableService } from './table-service.ts';
import { tripService } from './trip-service.ts';

const SERVICES = table<(call: Call) => object>({
  route: routeService,
  table: tableService,
  nearest: nearestService,
  trip: tripService,
  isochrone: isochroneService,
  loop: loopService,
  compare: compareService,
  match: () => {
    throw new ApiError('NotImplemented', 'wayloom does not match GPS traces to roads.');
  },
});

/** Parsing more than this takes too long for the thread that serves HTTP. */
const INSTANT_CHARACTERS = 4096;

export function answer(router: Router, raw: RawRequest): Reply {
  return answerInLane(router, raw, SLOW) as Reply;
}

/** The reply; or, if the request is too much for `lane`, the lane that it needs. */
export function answerInLane(router: Router, raw: RawRequest, lane: Lane): Reply | Lane {
  try {
    if (raw.url.startsWith('/map/')) return answerForPage(router, raw.url, lane);
    if (lane === INSTANT && raw.url.length + (raw.body?.length ?? 0) > INSTANT_CHARACTERS) return QUICK;
    const request = parseRequest(raw);
    const service = SERVICES[request.service];
    if (!service) {
      const names = Object.keys(SERVICES).join(', ');
      throw new ApiError('InvalidService', `The service is ${quote(request.service)}; expected one of ${names}.`);
    }
    const result = service(new Call(router, request, lane));
    return {
      status: 200,
      body: result instanceof Uint8Array ? (result as Uint8Array<ArrayBuffer>) : JSON.stringify(result),
    };
  } catch (error) {
    return error instanceof Deferral ? error.lane : replyForError(error);
  }
}
