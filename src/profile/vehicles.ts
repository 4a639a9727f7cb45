// The built-in profiles, as data. rules.ts reads these tables.
import { table } from '../network/tags.ts';

export const BUILT_IN_PROFILES = ['car', 'bike', 'foot', 'any'] as const;
export type BuiltInProfile = (typeof BUILT_IN_PROFILES)[number];

type Table = Readonly<Record<string, number | undefined>>;

export interface Vehicle {
  kind: BuiltInProfile;
  /** Most specific first. They also name the vehicle in `oneway:*`, `restriction:*` and `except`. */
  modes: readonly string[];
  closedValues: readonly string[];
  /** Values that admit only those who start or end their trip there. */
  destinationOnlyValues: readonly string[];
  /** km/h by road class. 0 closes a class. */
  speeds: Table;
  /** km/h on a class that `speeds` does not list, where an access tag opens it. */
  otherSpeedKmh: number;
  maxSpeedKmh: number;
  /** The most km/h on a surface, by the `surface` tag. */
  surfaceSpeeds: Table;
  /** The same by `tracktype` and `smoothness`, whose values do not overlap. */
  conditionSpeeds: Table;
  /** Multiplies the weight of a road class, and never its duration. */
  weightFactors: Table;
  heightMeters: number;
  widthMeters: number;
  lengthMeters: number;
  weightTonnes: number;
  obeysRestrictions: boolean;
  /** The cost of the sharpest turn. */
  turnSeconds: number;
  uTurnSeconds: number;
  signalSeconds: number;
  drivingSide: 'right' | 'left';
}

const each = (speed: number, classes: string): Record<string, number> =>
  Object.fromEntries(classes.split(' ').map((name) => [name, speed]));

const STREETS =
  'trunk trunk_link primary primary_link secondary secondary_link tertiary tertiary_link unclassified residential road living_street service';
const FERRY_SPEEDS = { ferry: 5, shuttle_train: 10 };
const NO_ENTRY = ['no', 'agricultural', 'forestry', 'emergency', 'restricted', 'military'];

const any: Vehicle = {
  kind: 'any',
  modes: [],
  closedValues: [],
  destinationOnlyValues: [],
  speeds: table({}),
  otherSpeedKmh: 36,
  maxSpeedKmh: Infinity,
  surfaceSpeeds: table({}),
  conditionSpeeds: table({}),
  weightFactors: table({}),
  heightMeters: 0,
  widthMeters: 0,
  lengthMeters: 0,
  weightTonnes: 0,
  obeysRestrictions: false,
  turnSeconds: 0,
  uTurnSeconds: 0,
  signalSeconds: 0,
  drivingSide: 'right',
};

const car: Vehicle = {
  ...any,
  kind: 'car',
  modes: ['motorcar', 'motor_vehicle', 'vehicle'],
  closedValues: [...NO_ENTRY, 'psv', 'bus', 'taxi', 'foot', 'official'],
  destinationOnlyValues: ['destination', 'private', 'delivery', 'customers', 'permit', 'residents', 'unknown'],
  speeds: table({
    motorway: 90,
    motorway_link: 45,
    trunk: 85,
    trunk_link: 40,
    primary: 65,
    primary_link: 30,
    secondary: 55,
    secondary_link: 25,
    tertiary: 40,
    tertiary_link: 20,
    unclassified: 25,
    residential: 25,
    living_street: 10,
    service: 15,
    winter_road: 20,
    ice_road: 15,
    ...each(0, 'steps platform pier'),
    ...FERRY_SPEEDS,
  }),
  otherSpeedKmh: 10,
  surfaceSpeeds: table({
    ...each(80, 'cement compacted fine_gravel'),
    ...each(60, 'paving_stones metal bricks'),
    ...each(40, 'gravel unpaved dirt ground sett grass grass_paver wood pebblestone tartan'),
    ...each(30, 'cobblestone clay'),
    ...each(20, 'earth sand stone rocky'),
    mud: 10,
  }),
  conditionSpeeds: table({
    ...{ grade1: 60, grade2: 40, grade3: 30, grade4: 25, grade5: 20 },
    ...{ intermediate: 80, bad: 40, very_bad: 20, horrible: 10, very_horrible: 5, impassable: 0 },
  }),
  heightMeters: 2,
  widthMeters: 1.9,
  lengthMeters: 4.8,
  weightTonnes: 2,
  obeysRestrictions: true,
  turnSeconds: 7.5,
  uTurnSeconds: 20,
  signalSeconds: 2,
};

const bike: Vehicle = {
  ...any,
  kind: 'bike',
  modes: ['bicycle', 'vehicle'],
  closedValues: [...NO_ENTRY, 'private', 'delivery', 'use_sidepath'],
  destinationOnlyValues: ['destination', 'customers', 'permit', 'residents'],
  speeds: table({ ...each(15, `${STREETS} cycleway`), track: 12, path: 13, ...FERRY_SPEEDS }),
  otherSpeedKmh: 15,
  surfaceSpeeds: table({
    ...each(10, 'compacted fine_gravel sett'),
    ...each(6, 'cobblestone unpaved gravel pebblestone ground dirt earth grass'),
    ...each(3, 'mud sand'),
  }),
  conditionSpeeds: table({ impassable: 0 }),
  obeysRestrictions: true,
};

const foot: Vehicle = {
  ...any,
  kind: 'foot',
  modes: ['foot'],
  closedValues: bike.closedValues,
  destinationOnlyValues: bike.destinationOnlyValues,
  speeds: table({
    ...each(5, `${STREETS} track path footway pedestrian steps corridor elevator platform pier`),
    ...FERRY_SPEEDS,
  }),
  otherSpeedKmh: 5,
  surfaceSpeeds: table({ ...each(3.75, 'fine_gravel gravel pebblestone'), ...each(2.5, 'mud sand') }),
};

export const VEHICLES: Readonly<Record<BuiltInProfile, Vehicle>> = { car, bike, foot, any };
