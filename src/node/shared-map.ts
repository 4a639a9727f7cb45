import type { Router } from '../router.ts';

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
