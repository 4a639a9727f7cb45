import type { Router } from '../router.ts';
import type { Speeds } from '../traffic/speeds.ts';

/**
 * The router's `.wayloom` file in memory that threads share. Sending it to a thread copies nothing, and neither does
 * opening it there with `Router.fromWayloomFile`, which takes this router's profile unless it is asked for another.
 */
export function shareMap(router: Router): Uint8Array {
  const file = router.toBytes();
  const shared = new Uint8Array(new SharedArrayBuffer(file.length));
  shared.set(file);
  return shared;
}

/** The same speeds in memory that threads share. */
export function shareSpeeds(speeds: Speeds): Speeds {
  const firstRule = new Uint32Array(new SharedArrayBuffer(speeds.firstRule.byteLength));
  const rules = new Float64Array(new SharedArrayBuffer(speeds.rules.byteLength));
  firstRule.set(speeds.firstRule);
  rules.set(speeds.rules);
  return { ...speeds, firstRule, rules };
}
