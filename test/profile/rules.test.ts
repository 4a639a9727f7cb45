import { describe, expect, test } from 'vitest';
import { isBarrier, restrictionKind } from '../../src/profile/access.ts';
import { turnSecondsFor } from '../../src/profile/turns.ts';
import { parseDuration, parseMaxspeed, parseMeters, parseTonnes } from '../../src/profile/values.ts';
import { VEHICLES } from '../../src/profile/vehicles.ts';
import { wayAccessOf } from '../../src/profile/way-access.ts';

const { car, bike, foot } = VEHICLES;
const tagsOf = (text) => Object.fromEntries(text.split(/ +(?=\S+=)/).map((pair) => pair.split('=')));
const rows = (text) =>
  text
    .trim()
    .split('\n')
    .map((row) => row.split(' | ').map((cell) => cell.trim()));

/** For each direction: x open, - closed, e only for trips that start or end there, p pushing. */
function openness(vehicle, tags) {
  const letter = (passage) => (passage ? (passage.isPushed ? 'p' : passage.isDestinationOnly ? 'e' : 'x') : '-');
  return ['forward', 'backward'].map((direction) => letter(wayAccessOf(vehicle, tags, direction))).join('');
}

test.each(
  rows(`
  highway=residential                                       | xx | xx | xx
  highway=motorway                                          | x- | -- | --
  highway=motorway oneway=no                                | xx | -- | --
  highway=motorway access=yes                               | x- | -- | --
  highway=motorway_link                                     | xx | -- | --
  highway=motorway bicycle=yes                              | x- | x- | --
  highway=trunk                                             | xx | xx | xx
  highway=trunk motorroad=yes                               | xx | -- | --
  highway=track                                             | -- | xx | xx
  highway=track motor_vehicle=yes                           | xx | xx | xx
  highway=road                                              | -- | xx | xx
  highway=footway                                           | -- | pp | xx
  highway=footway bicycle=yes                               | -- | xx | xx
  highway=footway bicycle=no                                | -- | -- | xx
  highway=steps access=yes                                  | -- | pp | xx
  highway=cycleway                                          | -- | xx | --
  highway=cycleway foot=designated                          | -- | xx | xx
  highway=cycleway bicycle=dismount                         | -- | pp | --
  highway=bridleway                                         | -- | -- | --
  highway=construction                                      | -- | -- | --
  highway=proposed access=yes                               | -- | -- | --
  highway=primary proposed=lane                             | xx | xx | xx
  highway=primary construction=yes                          | -- | xx | xx
  highway=primary construction=minor                        | xx | xx | xx
  highway=primary impassable=yes                            | -- | -- | --
  highway=primary smoothness=impassable                     | -- | -- | xx
  highway=pedestrian area=yes                               | -- | pp | xx
  highway=service service=emergency_access                  | -- | xx | xx
  highway=constructor                                       | -- | -- | --
  railway=platform                                          | -- | pp | xx
  man_made=pier                                             | -- | pp | xx
  highway=primary access=no                                 | -- | -- | --
  highway=primary access=no foot=yes                        | -- | -- | xx
  highway=primary access=no motor_vehicle=yes               | xx | -- | --
  highway=primary motor_vehicle=no motorcar=yes             | xx | xx | xx
  highway=primary vehicle=no                                | -- | pp | xx
  highway=primary motorcar=agricultural;forestry            | -- | xx | xx
  highway=primary motorcar=no; destination                  | ee | xx | xx
  highway=primary motorcar=psv                              | -- | xx | xx
  highway=primary motorcar=whenever                         | xx | xx | xx
  highway=primary motorcar:backward=no                      | x- | xx | xx
  highway=primary access=destination                        | ee | ee | ee
  highway=primary access=private                            | ee | -- | --
  highway=primary bicycle=use_sidepath                      | xx | -- | xx
  highway=primary sidewalk=separate                         | xx | xx | --
  highway=primary sidewalk=separate foot=yes                | xx | xx | xx
  highway=primary oneway=yes                                | x- | xp | xx
  highway=primary oneway=true foot=no                       | x- | x- | --
  highway=primary oneway=-1                                 | -x | px | xx
  highway=primary oneway=reversible foot=no                 | -- | -- | --
  highway=primary oneway=alternating                        | xx | xx | xx
  highway=primary junction=roundabout                       | x- | x- | xx
  highway=primary junction=circular oneway=no               | xx | xx | xx
  highway=primary oneway=yes oneway:bicycle=no              | x- | xx | xx
  highway=primary oneway=yes cycleway:left=opposite_lane    | x- | xx | xx
  highway=primary oneway=yes oneway:motorcar=no             | xx | xp | xx
  highway=primary oneway:motor_vehicle=yes                  | x- | xx | xx
  highway=footway oneway:foot=yes                           | -- | p- | x-
  highway=steps conveying=backward                          | -- | -p | -x
  highway=primary maxheight=1.9                             | -- | xx | xx
  highway=primary maxheight=6'6"                            | -- | xx | xx
  highway=primary maxheight=default                         | xx | xx | xx
  highway=primary maxweight=1500 kg                         | -- | xx | xx
  highway=primary maxweight=3.5                             | xx | xx | xx
  highway=primary maxwidth=1,5                              | -- | xx | xx
  route=ferry                                               | xx | xx | xx
  route=ferry bicycle=yes                                   | -- | xx | xx
  route=ferry foot=yes motorcar=yes                         | xx | xx | xx
  route=ferry foot=yes hgv=yes                              | xx | xx | xx
  route=ferry motor_vehicle=no bicycle=no                   | -- | -- | xx
`),
)('%s: car %s, bike %s, foot %s', (tags, ...expected) => {
  expect([car, bike, foot].map((vehicle) => openness(vehicle, tagsOf(tags)))).toEqual(expected);
});

test.each(
  rows(`
  highway=primary                                   | 65 | 1
  highway=residential maxspeed=50                   | 40 | 1
  highway=primary maxspeed=50 maxspeed:forward=100  | 80 | 1
  highway=primary maxspeed=50 maxspeed:advisory=25  | 20 | 1
  highway=primary source:maxspeed=DE:rural          | 80 | 1
  highway=primary maxspeed=signals                  | 65 | 1
  highway=primary maxspeed=0                        | 65 | 1
  highway=primary maxspeed=100 surface=cobblestone  | 30 | 1
  highway=primary maxspeed=50 wayloom:speed=33      | 33 | 1
  highway=primary tracktype=grade4                  | 25 | 1
  highway=service service=driveway                  | 15 | 2
  highway=primary lanes=1                           | 65 | 2
  highway=primary lanes=1 oneway=yes                | 65 | 1
  highway=primary width=3                           | 65 | 2
  highway=primary oneway=alternating                | 65 | 2.5
`),
)('a car on %s goes %s km/h at %s times the weight', (tags, speed, factor) => {
  expect(wayAccessOf(car, tagsOf(tags), 'forward')).toMatchObject({
    speedKmh: Number(speed),
    weightFactor: Number(factor),
  });
});

test.each(
  rows(`
  barrier=bollard                           | car
  barrier=bollard bollard=rising            | none
  barrier=bollard motorcar=yes              | none
  barrier=gate                              | none
  barrier=gate access=private               | bike foot
  barrier=gate access=no foot=yes           | car bike
  access=no                                 | car bike foot
  barrier=toll_booth                        | none
  barrier=kerb                              | car
  barrier=kerb kerb=lowered                 | none
  barrier=height_restrictor                 | none
  barrier=height_restrictor maxheight=1.8   | car
  barrier=fence                             | car bike foot
`),
)('a node with %s stops %s', (tags, stopped) => {
  const kinds = Object.values(VEHICLES).filter((vehicle) => isBarrier(vehicle, tagsOf(tags)));
  expect(kinds.map(({ kind }) => kind).join(' ') || 'none').toBe(stopped);
});

test.each(
  rows(`
  restriction=no_left_turn                                     | no   | no
  restriction=only_straight_on                                 | only | only
  restriction=no_right_turn_on_red                             | -    | -
  restriction=give_way                                         | -    | -
  restriction=no_left_turn except=psv; bicycle                 | no   | -
  restriction=no_left_turn except=motorcar                     | -    | no
  restriction:motorcar=no_u_turn                               | no   | -
  restriction:bicycle=no_u_turn                                | -    | no
  restriction:hgv=no_u_turn                                    | -    | -
  type=restriction:hgv restriction=no_u_turn                   | -    | -
  restriction:conditional=no_u_turn @ (Mo-Fr)                  | -    | -
`),
)('%s binds cars: %s, bikes: %s, and never walkers', (tags, ...expected) => {
  expect([car, bike, foot].map((vehicle) => restrictionKind(vehicle, tagsOf(tags)) ?? '-')).toEqual([...expected, '-']);
});

describe('values', () => {
  const expectClose = (actual, expected) => expect(actual && Number(actual.toFixed(2))).toBe(expected);

  test.each([
    ['50', 50],
    ['50 km/h', 50],
    ['50kph', 50],
    ['7.5', 7.5],
    ['30 mph', 48.28],
    ['30MPH', 48.28],
    ['10 knots', 18.52],
    ['none', 140],
    ['RO:urban', 50],
    ['RU:urban', 60],
    ['FR:rural', 80],
    ['GB:nsl_single', 96.56],
    ['DE:zone30', 30],
    ['50;80;60', 50],
    ['50|30', 30],
    ['80; signals', 80],
    ['signals', 0],
    ['DE:motorway', 0],
    ['0', 0],
    ['fast', undefined],
    ['-5', undefined],
    ['50 furlongs', undefined],
    ['constructor', undefined],
  ])('maxspeed %s is %s', (text, kmh) => expectClose(parseMaxspeed(text), kmh));

  test.each([
    ['3.5', 3.5],
    ['3,5 m', 3.5],
    [`12'6"`, 3.81],
    ['10 ft', 3.05],
    ['low', undefined],
  ])('%s is %s m', (text, meters) => expectClose(parseMeters(text), meters));

  test.each([
    ['7.5', 7.5],
    ['3500 kg', 3.5],
    ['10000 lbs', 4.54],
    ['5 st', 4.54],
  ])('%s is %s t', (text, tonnes) => expectClose(parseTonnes(text), tonnes));

  test.each([
    ['25', 1500],
    ['1:30', 5400],
    ['00:05:30', 330],
    ['PT1H30M', 5400],
    ['P1DT1H', 90_000],
    ['soon', undefined],
  ])('a duration of %s is %s s', (text, seconds) => expect(parseDuration(text)).toBe(seconds));
});

test('turning across the traffic costs more, on either driving side', () => {
  expect(turnSecondsFor(car, 0)).toBeLessThan(0.01);
  expect(turnSecondsFor(car, 90)).toBeCloseTo(2.1, 1);
  expect(turnSecondsFor(car, -90)).toBeCloseTo(5.4, 1);
  expect(turnSecondsFor({ ...car, drivingSide: 'left' }, 90)).toBe(turnSecondsFor(car, -90));
});
