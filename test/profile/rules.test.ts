import { describe, expect, test } from 'vitest';
import { resolveProfile, vehicleOf } from '../../src/profile/profile.ts';
import { restrictionFor } from '../../src/profile/rules/access.ts';
import { nodePassageOf } from '../../src/profile/rules/barriers.ts';
import { parseDuration, parseMaxspeed, parseMeters, parseTonnes } from '../../src/profile/rules/values.ts';
import { wayAccessOf } from '../../src/profile/rules/way-access.ts';
import { turnSecondsFor } from '../../src/profile/turns.ts';
import { VEHICLES } from '../../src/profile/vehicles.ts';

const { car, truck, bike, foot } = VEHICLES;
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
  highway=footway access=yes                                | -- | pp | xx
  highway=corridor access=permissive                        | -- | pp | xx
  highway=cycleway access=designated                        | -- | xx | --
  highway=busway access=yes                                 | -- | -- | --
  highway=track access=yes                                  | xx | xx | xx
  highway=track access=private                              | -- | -- | --
  highway=pedestrian motorcar=destination                   | ee | pp | xx
  highway=pedestrian access=destination                     | -- | pp | ee
  highway=primary access=hov                                | -- | xx | xx
  highway=primary access=minibus                            | -- | xx | xx
  highway=primary access=share_taxi                         | -- | xx | xx
  highway=primary access=no motorcar=whenever               | -- | -- | --
  highway=primary access:motorcar=no                        | -- | xx | xx
  highway=primary motor_vehicle:lanes=no|no                 | -- | xx | xx
  highway=primary motor_vehicle:lanes=no|                   | xx | xx | xx
  highway=primary access:lanes:backward=no                  | x- | xp | xx
  highway=primary access=no motor_vehicle:lanes=yes|no      | -- | -- | --
  highway=path sac_scale=demanding_mountain_hiking          | -- | -- | xx
  highway=path sac_scale=alpine_hiking foot=yes             | -- | -- | --
  highway=path sac_scale=difficult_alpine_hiking            | -- | -- | --
  highway=path sac_scale=hiking;T5                          | -- | -- | --
  highway=via_ferrata foot=yes                              | -- | -- | --
  highway=primary oneway=yes cycleway:right:oneway=no       | x- | xx | xx
  highway=primary oneway=yes cycleway:left:oneway=-1        | x- | xx | xx
  highway=primary oneway=yes cycleway:right:oneway=yes      | x- | xp | xx
  highway=primary oneway=yes bicycle:backward=yes           | x- | xx | xx
  highway=primary oneway=yes;no                             | x- | xp | xx
  highway=primary junction=roundabout oneway=alternating    | x- | x- | xx
  highway=primary sidewalk:left=separate sidewalk:right=no  | xx | xx | --
  highway=primary sidewalk:left=separate sidewalk:right=yes | xx | xx | xx
  route=shuttle_train bicycle=yes                           | xx | xx | xx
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
  hgv=no                                | xx | -- | xx
  goods=no                              | xx | -- | --
  goods=no hgv=yes                      | xx | xx | --
  hgv=destination                       | xx | ee | xx
  hgv=delivery                          | xx | ee | xx
  hgv:backward=no                       | xx | x- | xx
  hgv:lanes=no|no                       | xx | -- | xx
  hgv:lanes=no|yes                      | xx | xx | xx
  motorcar=no                           | -- | -- | --
  motor_vehicle=no hgv=yes              | -- | xx | --
  motor_vehicle=no goods=yes            | -- | -- | xx
  access=hgv                            | -- | xx | --
  oneway:hgv=yes                        | xx | x- | xx
  oneway=yes oneway:motorcar=no         | xx | x- | x-
  maxweightrating=7.5                   | xx | -- | xx
  maxweightrating:hgv=7.5               | xx | -- | xx
  maxweight:hgv=7.5                     | xx | -- | xx
  maxweight=1 maxweight:hgv=none        | -- | xx | --
  maxweight:forward=7.5                 | xx | -x | xx
  maxgcweight=12                        | xx | -- | xx
  maxaxleload=8                         | xx | -- | xx
  maxheight=3.5;3.8                     | xx | -- | xx
  maxheight=11′6″                       | xx | -- | xx
  maxheight=4                           | xx | xx | xx
  maxheight=below_default               | xx | -- | xx
  maxheight=3 maxheight:physical=4.5    | xx | -- | xx
  maxheight:lanes=3|4.5                 | xx | xx | xx
  maxheight:hgv=3                       | xx | -- | xx
  maxlength:hgv=10                      | xx | -- | xx
  width=2.2                             | xx | -- | --
`),
)('a main road with %s: car %s, lorry %s, van %s', (text, ...expected) => {
  const tags = tagsOf(`highway=primary ${text}`);
  const van = vehicleOf(
    resolveProfile({ profile: { extends: 'truck', weightTonnes: 3, heightMeters: 2.5, lengthMeters: 6 } }),
  );
  expect([car, truck, van].map((vehicle) => openness(vehicle, tags))).toEqual(expected);
  const heavyCar = { extends: 'car', weightTonnes: 18, heightMeters: 4, widthMeters: 2.5, lengthMeters: 12 };
  expect(openness(vehicleOf(resolveProfile({ profile: heavyCar })), tags)).toBe(expected[1]);
});

test('a limit for lorries slows them, and nobody else, and never speeds them up', () => {
  const speeds = (text) => [car, truck].map((vehicle) => wayAccessOf(vehicle, tagsOf(text), 'forward').speedKmh);
  expect(speeds('highway=primary maxspeed=100 maxspeed:hgv=60')).toEqual([80, 48]);
  expect(speeds('highway=residential maxspeed:hgv=60')).toEqual([25, 25]);
});

test('a profile may ask for alpine paths, which are slow', () => {
  const climber = vehicleOf(resolveProfile({ profile: { extends: 'foot', maxSacScale: 6 } }));
  expect(wayAccessOf(climber, tagsOf('highway=path sac_scale=difficult_alpine_hiking'), 'forward').speedKmh).toBe(2);
});

test.each(
  rows(`
  highway=primary zone:maxspeed=DE:30               | 24 | 1
  highway=primary maxspeed:type=sign zone:traffic=DE:urban | 40 | 1
  highway=primary surface=asphalt;gravel            | 40 | 1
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
  barrier=bollard                           | - | - | x | x
  barrier=bollard bollard=rising            | x | x | x | x
  barrier=bollard motorcar=yes              | x | - | x | x
  barrier=bollard access=private            | e | e | - | -
  barrier=gate                              | x | x | x | x
  barrier=swing_gate                        | x | x | x | x
  barrier=gate;bollard                      | - | - | x | x
  barrier=gate access=private               | e | e | - | -
  barrier=gate access=no foot=yes           | - | - | - | x
  barrier=gate locked=yes                   | - | - | - | -
  barrier=gate locked=yes access=yes        | - | - | - | -
  barrier=gate locked=yes foot=yes          | - | - | - | x
  barrier=gate locked=yes motor_vehicle=private | e | e | - | -
  barrier=stile                             | - | - | - | x
  barrier=cycle_barrier access=yes          | - | - | x | x
  access=no                                 | - | - | - | -
  hgv=no                                    | x | - | x | x
  maxheight=2.5                             | x | - | x | x
  barrier=toll_booth                        | x | x | x | x
  barrier=kerb                              | - | - | x | x
  barrier=kerb kerb=lowered                 | x | x | x | x
  barrier=height_restrictor                 | x | - | x | x
  barrier=height_restrictor maxheight=1.8   | - | - | x | x
  barrier=fence                             | - | - | - | -
  barrier=fence sensory=audible             | x | x | x | x
  highway=traffic_signals crossing=traffic_signals bicycle=no | x | x | x | x
`),
)('a node with %s: car %s, lorry %s, bike %s, foot %s', (tags, ...expected) => {
  const letter = (passage) => (passage ? (passage.isDestinationOnly ? 'e' : 'x') : '-');
  expect([car, truck, bike, foot].map((vehicle) => letter(nodePassageOf(vehicle, tagsOf(tags))))).toEqual(expected);
});

test.each(
  rows(`
  restriction:hgv=no_u_turn                     | no_u_turn
  type=restriction:hgv restriction=no_u_turn    | no_u_turn
  restriction:motorcar=no_u_turn                | no_u_turn
  restriction=no_u_turn except=motorcar;goods   | no_u_turn
  restriction=no_u_turn except=hgv              | -
`),
)('%s asks of a lorry: %s', (tags, expected) => {
  expect(restrictionFor(truck, tagsOf(tags)) ?? '-').toBe(expected);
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
`),
)('%s binds cars: %s, bikes: %s, and never walkers', (tags, ...expected) => {
  expect([car, bike, foot].map((vehicle) => restrictionFor(vehicle, tagsOf(tags))?.split('_')[0] ?? '-')).toEqual([
    ...expected,
    '-',
  ]);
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
    ['walk', 7],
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
    ['11′ 6″', 3.51],
    ['11 ft 6 in', 3.51],
    ['3.8; 3.5', 3.5],
    ['none', Infinity],
    ['low', undefined],
  ])('%s is %s m', (text, meters) => expectClose(parseMeters(text), meters));

  test.each([
    ['7.5', 7.5],
    ['3500 kg', 3.5],
    ['10000 lbs', 4.54],
    ['10,000 lbs', 4.54],
    ['7,5 t', 7.5],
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
