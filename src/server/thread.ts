// A worker thread of the server. Its map is a view of the memory that all threads share.
import { Piscina } from 'piscina';
import { answerInLane } from '../api/answer.ts';
import type { Lane } from '../api/call.ts';
import type { Reply } from '../api/errors.ts';
import type { RawRequest } from '../api/request.ts';
import { Router } from '../router/router.ts';

const { map, lane } = Piscina.workerData as { map: Uint8Array; lane: Lane };
const router = Router.fromWayloomFile(map);

// A table is copied to the main thread. Moving it would detach its buffer, after which V8 checks every access to any
// typed array in this thread, and searches take about 8% longer.
export default (request: RawRequest): Reply | Lane => answerInLane(router, request, lane);
