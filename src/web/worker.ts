// The Web Worker that holds a dropped file. It answers through the very code that the server runs.
import { answer } from '../api/answer.ts';
import { type Reply, refusal, replyForError } from '../api/errors.ts';
import type { RawRequest } from '../api/request.ts';
import { messageOf, RoutingError } from '../errors.ts';
import { Router } from '../router/router.ts';

/** The first task is the file. */
export type WorkerTask = { id: number; task: File | RawRequest };
export type WorkerAnswer = { id: number; reply: Reply } | { progress: number };

let router: Router;

async function perform(task: File | RawRequest): Promise<Reply> {
  if (!(task instanceof File)) return answer(router, task);
  const onProgress = (progress: number): void => postMessage({ progress } satisfies WorkerAnswer);
  router = await Router.load(await task.arrayBuffer(), { onProgress });
  return { status: 200, body: '' };
}

self.onmessage = async ({ data: { id, task } }: MessageEvent<WorkerTask>) => {
  const reply = await perform(task).catch((error) =>
    error instanceof RoutingError ? replyForError(error) : refusal(500, 'InternalError', messageOf(error)),
  );
  postMessage({ id, reply } satisfies WorkerAnswer);
};
