import OpeningHours from 'opening_hours';
import { afterEach, expect, test, vi } from 'vitest';
import { Router } from '../../src/index.ts';
import { localDayOf, MS_PER_DAY } from '../../src/profile/conditions/local-day.ts';
import { parseSchedule } from '../../src/profile/conditions/schedule.ts';
import { restrictionAt } from '../../src/profile/penalties.ts';
import { drawn } from '../helpers/maps.ts';

const [MONDAY, SUNDAY, JULY] = ['2027-01-04', '2027-01-10', '2027-07-05'];
const setToday = (date) => vi.useFakeTimers({ toFake: ['Date'], now: new Date(`${date}T12:00Z`) });
afterEach(() => vi.useRealTimers());

/** `open`, or what the one road or gate between two others is: `closed`, `timed`, `private` or `pushed`. */
async function stateOf({ way = {}, node, restriction }, date, profile = 'car') {
  setToday(date);
  const restrictions = restriction ? [{ from: 'ab', via: 'b', to: 'bc', ...restriction }] : [];
  const map = { ways: { ab: {}, bc: way, cd: {} }, nodes: { b: node }, restrictions };
  const { router, taken, route } = await drawn('a b c d', map, { profile });
  const [{ roads }, { arrays }] = [router.engine, router.queryGraphFor({})];
  expect(arrays.weight.every((weight, arc) => weight >= roads.arrays.weight[arc])).toBe(true);
  if (taken('ad') === 'NoRoute') return 'closed';
  const onto = [...roads.arrays.arcEdge.keys()].filter((arc) => roads.arrays.arcEdge[arc] === 2);
  const paid = onto.map((arc) => restrictionAt(roads, arrays, arc)).find(Boolean);
  return paid ?? (route('ad').properties.durationSeconds > 120 ? 'pushed' : 'open');
}
const onThreeDays = async (map, profile) => {
  const states = [];
  for (const date of [MONDAY, SUNDAY, JULY]) states.push(await stateOf(map, date, profile));
  return states.join(' ');
};

test.each([
  ['no @ (22:00-06:00)', 'timed timed timed'],
  ['no @ (Mo-Fr 07:00-19:00)', 'timed open timed'],
  ['no @ Su', 'open closed open'],
  ['no @ (Sa 22:00-06:00)', 'open timed open'],
  ['no @ (Nov 01-Apr 15)', 'closed closed open'],
  ['no @ (Jul-Aug Mo 08:00-12:00)', 'open open timed'],
  ['no @ (2015 Jan 1-2015 Dec 31)', 'open open open'],
  ['no @ (2027-01-01 - 2027-01-05)', 'closed open open'],
  ['no @ summer', 'open open closed'],
  ['no @ (Mo-Sa 07:30-09:00; PH off)', 'timed open timed'],
  ['no @ (Su,PH)', 'timed closed timed'],
  ['no @ (07:30-09:00; 13:00-16:00; Su PH Off)', 'timed open timed'],
  ['no @ Mo-Su; yes @ Su', 'closed open closed'],
  ['no @ Su; yes @ permit_holder; yes @ disabled', 'open closed open'],
  ['destination @ Mo-Fr', 'private open private'],
  ['no @ snow', 'timed timed timed'],
  ['no @ (when the bell rings)', 'timed timed timed'],
  ['no @ (weight>7.5)', 'open open open'],
  ['no @ (weight>1.5 AND Su)', 'open closed open'],
])('motor_vehicle:conditional=%s is %s, on a road or a gate', async (value, expected) => {
  const tags = { 'motor_vehicle:conditional': value };
  expect(await onThreeDays({ way: tags })).toBe(expected);
  expect(await onThreeDays({ node: tags })).toBe(expected);
});

test.each([
  [{ access: 'no', 'access:conditional': 'yes @ (Sa,Su,PH)' }, 'car', 'closed open closed'],
  [{ access: 'no', 'access:conditional': 'yes @ (20:00-08:00)' }, 'car', 'timed timed timed'],
  [{ access: 'no', 'access:conditional': 'yes @ (now and then)' }, 'car', 'closed closed closed'],
  [{ motorcar: 'yes', 'access:conditional': 'no @ Su' }, 'car', 'open open open'],
  [{ 'access:backward:conditional': 'no @ Su' }, 'car', 'open open open'],
  [{ 'oneway:conditional': '-1 @ (Mo-Fr 07:00-09:00)' }, 'car', 'timed open timed'],
  [{ oneway: '-1', 'oneway:conditional': 'no @ Su' }, 'car', 'closed open closed'],
  [{ 'vehicle:conditional': 'no @ (Mo 07:00-09:00)' }, 'bike', 'pushed open pushed'],
  [{ 'foot:conditional': 'no @ (sunset-sunrise)' }, 'foot', 'timed timed timed'],
  [{ 'hgv:conditional': 'no @ (length>10 m)' }, 'truck', 'closed closed closed'],
  [{ maxweight: '7.5', 'maxweight:conditional': 'none @ destination' }, 'truck', 'private private private'],
  [{ 'maxweight:conditional': '7.5 @ (Su 00:00-22:00)' }, 'truck', 'open timed open'],
])('%o is for a %s %s', async (way, profile, expected) => {
  expect(await onThreeDays({ way }, profile)).toBe(expected);
});

test.each([
  [{ 'restriction:conditional': 'no_straight_on @ (Mo-Fr 07:00-09:00)' }, 'timed open timed'],
  [{ 'restriction:conditional': 'no_straight_on @ (07:00-09:00)' }, 'timed timed timed'],
  [{ 'restriction:conditional': 'no_straight_on @ Jan' }, 'closed closed open'],
  [{ restriction: 'no_straight_on', 'restriction:conditional': 'none @ Su' }, 'closed open closed'],
  [{ 'restriction:hgv:conditional': 'no_straight_on @ Su' }, 'open open open'],
])('a turn with %o is %s', async (restriction, expected) => {
  expect(await onThreeDays({ restriction })).toBe(expected);
});

const WEEKDAYS_ONLY = { 'access:conditional': 'no @ (Mo-Fr 07:00-19:00)' };
const block = (tags) =>
  drawn('a b1c2d e\n\n  f g h', { ways: { ab: {}, bc: tags, cd: tags, de: {}, bfg: {}, ghd: {}, cg: {} } });

test.each(['dijkstra', 'hierarchy'])(
  '%s uses a timed road only to reach a point on it, and leaves it soon',
  async (algorithm) => {
    setToday(MONDAY);
    const { taken } = await block(WEEKDAYS_ONLY);
    expect(['ae', 'a1', '1e'].map((pair) => taken(pair, { algorithm }).replace(/^bc (bfg|cg)/, 'bc …'))).toEqual([
      'ab bfg ghd de',
      'ab bc',
      'bc … ghd de',
    ]);
  },
);

test('a car turns round before a road that is shut today', async () => {
  setToday(MONDAY);
  const { taken } = await drawn('a1b c', { ways: { ab: {}, bc: WEEKDAYS_ONLY } });
  expect(taken('a1a')).toBe('ab');
});

test('a file is the same whenever it is built, and is judged on the day that it is opened', async () => {
  setToday(MONDAY);
  const { router, places } = await block(WEEKDAYS_ONLY);
  const bytes = router.prepare().toBytes();
  setToday(SUNDAY);
  expect((await block(WEEKDAYS_ONLY)).router.prepare().toBytes()).toEqual(bytes);
  const roadsTaken = async () => (await Router.load(bytes)).route([places.a, places.e]).properties.sourceIds;
  expect(await roadsTaken()).toEqual([1, 2, 3, 4]);
  setToday(MONDAY);
  expect(await roadsTaken()).toEqual([1, 5, 6, 4]);
});

test('a router that runs past midnight follows the new day', async () => {
  setToday(SUNDAY);
  const { router, places } = await block(WEEKDAYS_ONLY);
  const routed = () => router.prepare().route([places.a, places.e]).properties;
  expect(routed()).toMatchObject({ algorithm: 'hierarchy', sourceIds: [1, 2, 3, 4] });
  setToday(MONDAY);
  expect(routed()).toMatchObject({ algorithm: 'hierarchy', sourceIds: [1, 5, 6, 4] });
});

test("today is the map's own day", () => {
  const days = ['Asia/Tokyo', 'Europe/Rome', 'America/Los_Angeles'].map((zone) =>
    localDayOf(new Date('1970-01-02T16:00Z'), zone),
  );
  expect(days).toEqual([2, 1, 1]);
});

test.each([
  '22:00-06:00',
  'Mo-Fr 07:00-09:00,16:00-18:30',
  'Sa-Mo 20:00-02:00',
  'Mo-Sa 07:30-19:30; We 10:00-12:00; Fr off',
  'Mo-Fr 08:00-10:00, We 15:00-16:00',
  'Tu,Th,Su',
  'Nov-Mar',
  'Dec 20-Jan 06',
  'May 01-15 Sa,Su 10:00-18:00',
  'Apr 01-Oct 31: 09:00-21:00; Jul off',
  '2027 Mar 15-2028 Feb 02',
  '2028',
  'Su[1],Sa[-1]',
  'sunset-sunrise',
  '24/7; Mo 12:00-13:00 off',
])('%s is read as opening_hours reads it', (text) => {
  const [schedule, oracle] = [parseSchedule(text), new OpeningHours(text)];
  const differences = [];
  for (let date = 1; date < 500; date++) {
    for (let minute = 250 + (date % 50); minute < 1440 + 100; minute += 97) {
      const moment = { day: Date.UTC(2027, 0, date) / MS_PER_DAY, minute: minute % 1440, isHoliday: false };
      const local = new Date(2027, 0, date, 0, moment.minute);
      if (schedule.holdsAt(moment) !== oracle.getState(local)) differences.push(local);
    }
  }
  expect(differences.slice(0, 3)).toEqual([]);
});
