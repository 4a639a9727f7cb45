import type { Stretch } from '../router/legs.ts';
import { rounded } from '../router/rounding.ts';
import type { Snap } from '../router/snap.ts';
import { type Step, stepsOf } from '../router/steps.ts';
import { Streets } from '../router/streets.ts';
import type { Terrain } from '../router/terrain.ts';
import { encodeLine, type GeometryFormat } from './geometry.ts';
import { tenths } from './waypoints.ts';

interface Intersection {
  location: number[];
  bearings: number[];
  entry: boolean[];
  in?: number;
  out?: number;
}

/** A leg's steps as OSRM writes them, and its summary: the two streets that it follows longest. */
export function osrmStepsOf(
  terrain: Terrain,
  stretches: Stretch[],
  from: Snap,
  to: Snap,
  format: GeometryFormat,
): { steps: object[]; summary: string } {
  const { edgeWeight } = terrain.arrays;
  const { weightScale, profile } = terrain.engine.roads;
  const steps: object[] = [];
  const secondsByName = new Map<string, number>();
  stepsOf(terrain, stretches, from, to, (step, covered, previous) => {
    let weight = 0;
    for (const { edge, from, to, turnSeconds } of covered) {
      weight += ((to - from) * edgeWeight[edge]) / weightScale + (profile.minimize === 'time' ? turnSeconds : 0);
    }
    const location = rounded(step.location);
    const label = step.name || step.ref;
    if (label) secondsByName.set(label, (secondsByName.get(label) ?? 0) + step.durationSeconds);
    steps.push({
      geometry: encodeLine(step.coordinates, format),
      maneuver: {
        type: step.type,
        modifier: step.modifier,
        exit: step.exit,
        location,
        bearing_before: step.bearingBefore,
        bearing_after: step.bearingAfter,
      },
      mode: step.mode,
      driving_side: profile.changes.drivingSide ?? 'right',
      name: step.name,
      ref: step.ref,
      destinations: step.destinations,
      rotary_name: step.rotaryName,
      intersections: [intersectionOf(terrain, step, location, previous, covered[0])],
      weight: tenths(weight),
      duration: tenths(step.durationSeconds),
      distance: tenths(step.distanceMeters),
    });
  });
  const longest = [...secondsByName].sort((a, b) => b[1] - a[1]).slice(0, 2);
  const summary = [...secondsByName.keys()].filter((name) => longest.some(([long]) => long === name)).join(', ');
  return { steps, summary };
}

/** The roads that meet where a step begins. */
function intersectionOf(
  { engine, network, arrays: { edgeWeight } }: Terrain,
  step: Step,
  location: number[],
  before: Stretch | undefined,
  after: Stretch | undefined,
): Intersection {
  const back = (step.bearingBefore + 180) % 360;
  if (!after) return { location, bearings: [back], entry: [true], in: 0, out: undefined };
  if (!before || after.from > 0)
    return { location, bearings: [step.bearingAfter], entry: [true], in: before && 0, out: 0 };
  const { exits, junctionFirstExit, origin } = network.arrays;
  const streets = Streets.of(engine);
  const roads: Array<{ edge: number; degrees: number }> = [];
  for (let at = junctionFirstExit[origin[after.edge]]; at < junctionFirstExit[origin[after.edge] + 1]; at++) {
    const edge = exits[at];
    if (Math.min(edgeWeight[edge], edgeWeight[edge ^ 1]) === Infinity) continue;
    roads.push({ edge, degrees: Math.round(streets.bearing(edge)) % 360 });
  }
  roads.sort((a, b) => a.degrees - b.degrees);
  return {
    location,
    bearings: roads.map(({ degrees }) => degrees),
    entry: roads.map(({ edge }) => edge === after.edge || (edge !== (before.edge ^ 1) && edgeWeight[edge] < Infinity)),
    in: roads.findIndex(({ edge }) => edge === (before.edge ^ 1)),
    out: roads.findIndex(({ edge }) => edge === after.edge),
  };
}
