import { part } from './dom.ts';

/** A message about the page rather than about a route. It stays until it is dismissed or replaced; '' hides it. */
export function showNotice(text: string): void {
  part('notice-text').textContent = text;
  part('notice').hidden = text === '';
}
