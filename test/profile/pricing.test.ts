import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { sharingAnswers } from '../../src/profile/rules/shared-answers.ts';
import { road } from '../helpers/formats.ts';
import { at, collection } from '../helpers/maps.ts';

test('an answer is shared only among tags that agree on all that the rule read', () => {
  let calls = 0;
  const answer = sharingAnswers(
    () => false,
    (tags) => ++calls && (tags.kind === 'toll' ? (tags.fee ?? 'free') : 'plain'),
  );
  const sets = [
    { name: 'A', fee: '1' },
    { name: 'B', fee: '2' },
    { kind: 'toll' },
    { kind: 'toll', fee: '2' },
    { kind: 'toll', name: 'C' },
  ];
  expect(sets.map(answer)).toEqual(['plain', 'plain', 'free', '2', 'free']);
  expect(calls).toBe(3);
});

test('roads keep their own names and speeds', () => {
  const router = Router.fromGeoJSON(
    collection(
      road('0,0 1,0', { highway: 'primary', name: 'A', maxspeed: '60' }),
      road('1,0 2,0', { highway: 'primary', name: 'B', maxspeed: '60' }),
      road('2,0 3,0', { highway: 'primary', name: 'B', maxspeed: '30' }),
    ),
  );
  const seconds = [0, 1, 2].map((x) => router.route([at(x, 0), at(x + 1, 0)]).properties.durationSeconds);
  expect(seconds.map((value) => value / seconds[0])).toEqual([1, 1, 2].map((ratio) => expect.closeTo(ratio, 2)));
  expect([0, 1].map((edge) => router.engine.network.edgeTags(edge).name)).toEqual(['A', 'B']);
});
