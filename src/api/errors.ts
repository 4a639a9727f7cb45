import { RoutingError, type RoutingErrorDetails } from '../errors.ts';

export const JSON_TYPE = 'application/json; charset=UTF-8';

export interface Reply {
  status: number;
  body: string | Uint8Array<ArrayBuffer>;
  /** Default: JSON. */
  contentType?: string;
}

/** A refusal with one of OSRM's error codes. */
export class ApiError extends Error {
  readonly code: string;
  readonly details: RoutingErrorDetails;

  constructor(code: string, message: string, details: RoutingErrorDetails = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export function refusal(status: number, code: string, message: string, details?: RoutingErrorDetails): Reply {
  return { status, body: JSON.stringify({ code, message, ...details }) };
}

/** The reply for an error that the request caused. Any other error is thrown on. */
export function replyForError(error: unknown): Reply {
  if (!(error instanceof ApiError || error instanceof RoutingError)) throw error;
  const { code, details } = error;
  if (code === 'InvalidInput') return refusal(400, 'InvalidValue', error.message, details);
  if (code !== 'NoSegment') return refusal(400, code, error.message, details);
  // VROOM knows this failure by these very words, and reads the index that follows them.
  const cause = error.message.replace(/^Point \d+/, 'The point').replace('maxSnapMeters', 'radiuses');
  return refusal(
    400,
    code,
    `Could not find a matching segment for coordinate ${details.point ?? 0}. ${cause}`,
    details,
  );
}
