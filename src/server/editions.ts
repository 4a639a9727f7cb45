import type { Router } from '../router.ts';
import type { Speeds } from '../traffic/speeds.ts';

/** Speeds, and a number by which a thread knows that it has them already. */
export interface Edition {
  number: number;
  speeds: Speeds;
}

/**
 * Returns the function from the edition that a request came with to the router that answers it. A request that has
 * waited may find newer speeds, and takes those: no thread ever goes back.
 */
export function routersOf(usual: Router): (edition: Edition | undefined) => Router {
  let [number, router] = [0, usual];
  return (edition) => {
    if (edition && edition.number > number) [number, router] = [edition.number, usual.atSpeeds(edition.speeds)];
    return router;
  };
}
