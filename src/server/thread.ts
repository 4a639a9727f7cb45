// A worker thread of the server. Its map is a view of the memory that all threads share.
import { Piscina } from 'piscina';
import { answerInLane } from '../api/answer.ts';
import type { Lane } from '../api/call.ts';
import type { RawRequest } from '../api/request.ts';
import { Router } from '../router/router.ts';

const { map, lane } = Piscina.workerData as { map: Uint8Array; lane: Lane };
const router = Router.fromWayloomFile(map);

export default function answerInThread(request: RawRequest): unknown {
  const reply = answerInLane(router, request, lane);
  if (typeof reply === 'number' || typeof reply.body === 'string') return reply;
  // A large table is moved to the main thread, not copied.
  const { buffer } = reply.body;
  return Piscina.move({
    get [Piscina.transferableSymbol]() {
      return [buffer];
    },
    get [Piscina.valueSymbol]() {
      return reply;
    },
  } as unknown as ArrayBuffer);
}
