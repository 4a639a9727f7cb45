// A worker thread of the server. Its map is a view of the memory that all threads share.

import { Piscina } from 'piscina';
import { answerWithin } from '../api/answer.ts';
import type { Reply } from '../api/errors.ts';
import type { LatencyClass } from '../api/latency.ts';
import type { RawRequest } from '../api/request.ts';
import { Router } from '../router.ts';
import type { WayloomFile } from '../storage/file.ts';

const { map, latency } = Piscina.workerData as { map: WayloomFile; latency: LatencyClass };
const router = Router.fromWayloomFile(map);

// A table is copied to the main thread. Moving it would detach its buffer, after which V8 checks every access to any
// typed array in this thread, and searches take about 8% longer.
export default (request: RawRequest): Reply | LatencyClass => answerWithin(router, request, latency);
