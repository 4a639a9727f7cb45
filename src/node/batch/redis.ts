// The connection to Redis or Valkey, and the optional packages that it needs. No password leaves this file as text.
import type { Redis } from 'ioredis';
import { invalidInput, messageOf, type RoutingError } from '../../errors.ts';

export interface Connection {
  bullmq: typeof import('bullmq');
  redis: Redis;
  /** The server's address, fit to print. */
  address: string;
  /** An error of the server or its client, fit to print. Theirs can carry the command that held the password. */
  failure(error: unknown): RoutingError;
}

const CONNECT_TIMEOUT_MS = 10_000;
const MOST_RETRY_DELAY_MS = 2000;

export function queueName(mapChecksum: string): string {
  return `wayloom-${mapChecksum}`;
}

/** Fails if the server cannot be reached now. Later outages are waited out, and told to `notify`. */
export async function connect(urlText: string, notify: (message: string) => void): Promise<Connection> {
  const url = parseUrl(urlText);
  const address = `${url.protocol}//${url.host}`;
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch((error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw invalidInput('--queue needs two optional packages. Install them beside wayloom: npm install bullmq ioredis');
  });
  const failure = (error: unknown): RoutingError => {
    const cause = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    // A server that does not know a command repeats its arguments.
    return invalidInput(`Cannot use the queue at ${address}: ${cause.replace(/,? with args beginning.*/s, '')}`);
  };

  const redis = new Redis(url.href, {
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => Math.min(100 * attempt, MOST_RETRY_DELAY_MS),
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      redis.once('ready', resolve).on('error', reject);
      timer = setTimeout(reject, CONNECT_TIMEOUT_MS, `no answer in ${CONNECT_TIMEOUT_MS / 1000} s`);
    });
  } catch (error) {
    redis.disconnect();
    throw invalidInput(`${failure(error).message.replace(/\.$/, '')}. Check the server, the address and the password.`);
  } finally {
    clearTimeout(timer);
  }

  const watch = (): void => {
    redis.once('reconnecting', () => {
      notify(`Lost the connection to ${address}. Waiting for it to come back.`);
      redis.once('ready', () => {
        notify(`Connected to ${address} again.`);
        watch();
      });
    });
  };
  watch();
  return { bullmq, redis, address, failure };
}

function parseUrl(text: string): URL {
  try {
    const url = new URL(text);
    // A password's bare / or # would make its start pass for the host.
    if (
      /^rediss?:$/.test(url.protocol) &&
      url.hostname &&
      /^\/?\d*$/.test(url.pathname) &&
      !/@/.test(url.search + url.hash)
    ) {
      url.password ||= encodeURIComponent(process.env.WAYLOOM_QUEUE_PASSWORD ?? '');
      decodeURIComponent(url.href);
      return url;
    }
  } catch {
    // Its message would quote the text.
  }
  throw invalidInput(
    '--queue is not a Redis URL; expected redis://host:port or rediss://user:password@host:port/0. Percent-encode the password, or put it in WAYLOOM_QUEUE_PASSWORD.',
  );
}
