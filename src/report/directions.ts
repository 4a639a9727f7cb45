import type { Route } from '../router/route.ts';

export function formatDirections(_route: Route): string {
  throw new Error('Not built yet.');
}
