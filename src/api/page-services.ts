import type { Router } from '../router/router.ts';
import type { Lane } from './call.ts';
import { type Reply, refusal } from './errors.ts';

/** Answers the paths under /map/, which serve the map page. */
export function answerForPage(_router: Router, _url: string, _lane: Lane): Reply | Lane {
  return refusal(404, 'InvalidUrl', 'There is nothing at this path.');
}
