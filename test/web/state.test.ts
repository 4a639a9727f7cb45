import { expect, test } from 'vitest';
import { formatState, parseState } from '../../src/web/state.ts';

test('a state comes back from its URL unchanged', () => {
  const triangle = (lon) => [0, 1, 2].map((i) => [lon + i, -(i % 2) - 0.25]);
  const state = {
    ...parseState(''),
    mode: 'compare',
    profile: 'van & trailer #2',
    file: 'vägar=100%+.geojson',
    preset: 'classic',
    seed: 0,
    generation: 0,
    points: triangle(-179.999999),
    avoid: [triangle(5), triangle(6)],
    view: [12.5, -8.6, 41.15],
  };
  const { hash } = new URL(`http://127.0.0.1/#${formatState(state)}`);
  expect(parseState(hash)).toEqual(state);
  expect(formatState(parseState(''))).toBe('');
});

test('a damaged link keeps what can be read', () => {
  const state = parseState('#mode=constructor&km=1e9&seed=x&points=1%2C2%3B3,4;5,95;6,&avoid=1,1;2,2&view=12/1&x=%');
  expect(state).toEqual({
    ...parseState(''),
    km: 1000,
    points: [
      [1, 2],
      [3, 4],
    ],
  });
});
