import type { IncomingMessage, ServerResponse } from 'node:http';

export interface PageOptions {
  /** A MapLibre style URL, or a raster tile URL with {z}, {x} and {y}. */
  baseMap?: string;
}

/** Returns a handler that serves the page's own files, and says whether the request was for one. */
export function pageHandler(_options: PageOptions): (request: IncomingMessage, response: ServerResponse) => boolean {
  return () => false;
}
