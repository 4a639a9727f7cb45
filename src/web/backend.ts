// Who answers the page's requests: the server, or a Web Worker that holds a dropped file. Both speak the same API.
import type { RefusalDetails, Reply } from '../api/errors.ts';
import type { RawRequest } from '../api/request.ts';
import type { WorkerAnswer, WorkerTask } from './worker.ts';

export interface Backend {
  send(request: RawRequest, signal?: AbortSignal): Promise<Response>;
  close(): void;
}

/** The API's answer to a request that it could not meet. */
export class Refusal extends Error {
  readonly code: string;
  readonly details: RefusalDetails;

  constructor({ code, message, ...details }: RefusalDetails & { code: string; message: string }) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export async function accepted(pending: Promise<Response>): Promise<Response> {
  const response = await pending;
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

export const server: Backend = {
  // Relative, so that the page also works under a proxy's path.
  send: ({ url, body }, signal) =>
    fetch(`.${url}`, { method: body ? 'POST' : 'GET', body, signal }).catch((error) => {
      signal?.throwIfAborted();
      throw new Error('The server does not answer. Check that wayloom serve is still running.', { cause: error });
    }),
  close() {},
};

export class FileBackend implements Backend {
  private readonly worker = new Worker('page/worker.js', { type: 'module' });
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private nextId = 0;

  private constructor(onProgress: (fraction: number) => void) {
    this.worker.onmessage = ({ data }: MessageEvent<WorkerAnswer>) => {
      if ('progress' in data) return onProgress(data.progress);
      this.waiting.get(data.id)?.(data.reply);
      this.waiting.delete(data.id);
    };
    this.worker.onerror = () => {
      const body = JSON.stringify({ code: 'InternalError', message: 'The Web Worker that reads the file failed.' });
      for (const resolve of this.waiting.values()) resolve({ status: 500, body });
    };
  }

  static async open(file: File, onProgress: (fraction: number) => void): Promise<FileBackend> {
    const backend = new FileBackend(onProgress);
    try {
      await accepted(backend.run(file));
      return backend;
    } catch (error) {
      backend.close();
      throw error;
    }
  }

  send(request: RawRequest): Promise<Response> {
    return this.run(request);
  }

  close(): void {
    this.worker.terminate();
  }

  private async run(task: WorkerTask['task']): Promise<Response> {
    const id = this.nextId++;
    const { status, body } = await new Promise<Reply>((resolve) => {
      this.waiting.set(id, resolve);
      this.worker.postMessage({ id, task } satisfies WorkerTask);
    });
    return new Response(body, { status });
  }
}
