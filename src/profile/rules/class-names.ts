// A misspelt name in one of a profile's tables would change nothing and say nothing, so it is refused.
import { invalidInput, nearestName, quote } from '../../errors.ts';
import type { Network } from '../../network/network.ts';
import { OSM_CLASSES, roadClassOf, type Tags } from '../../network/tags.ts';
import type { Profile } from '../profile.ts';
import { VEHICLES } from '../vehicles.ts';
import { listOf } from './values.ts';

/** Those of OSM's usual surfaces that slow no built-in profile. */
const OTHER_SURFACES =
  'paved asphalt chipseal concrete concrete:lanes concrete:plates rock woodchips snow ice salt shells rubber';

export function checkTableNames(network: Network, { changes }: Profile): void {
  const vehicles = Object.values(VEHICLES);
  const check = (name: keyof typeof changes, kind: string, usual: string[], of: (tags: Tags) => string[]): void => {
    const unusual = Object.keys(changes[name] ?? {}).filter((key) => !usual.includes(key));
    if (unusual.length === 0) return;
    const onMap = network.tagSets.map(of);
    const known = [...new Set([...usual, ...onMap.flat()])];
    const unknown = unusual.find((key) => !known.includes(key));
    if (unknown === undefined) return;
    const nearest = nearestName(unknown, known);
    const advice = nearest ? `Did you mean ${quote(nearest)}?` : `Expected one such as ${quote(usual[0])}.`;
    throw invalidInput(`${name} names ${quote(unknown)}, which is no ${kind} of OSM or of this map. ${advice}`);
  };
  const classes = [...OSM_CLASSES, ...vehicles.flatMap(({ speeds }) => Object.keys(speeds))];
  const surfaces = [
    ...vehicles.flatMap(({ surfaceSpeeds }) => Object.keys(surfaceSpeeds)),
    ...OTHER_SURFACES.split(' '),
  ];
  const classOf = (tags: Tags): string[] => [roadClassOf(tags) ?? []].flat();
  check('speeds', 'road class', classes, classOf);
  check('weightFactors', 'road class', classes, classOf);
  check('surfaceSpeeds', 'surface', surfaces, ({ surface }) => (surface ? listOf(surface) : []));
}
