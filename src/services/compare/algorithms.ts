// Who takes part in a comparison.

import { hasClosures, type QueryGraph } from '../../engine/query-graph.ts';
import { checkChoice, checkNumber, invalidInput, quote } from '../../errors.ts';
import type { GeneticOptions } from '../../genetic/path/evolution.ts';
import { PRESETS } from '../../genetic/path/presets.ts';
import { type Finder, finderFor } from '../../itinerary/finder.ts';
import { geneticFinder, type LegObserver } from '../../itinerary/genetic-finder.ts';
import { plainSearch } from './trial.ts';

export const SWEEPABLE = [
  'populationSize',
  'cull',
  'stallGenerations',
  'maxGenerations',
  'crossoverRate',
  'mutationRate',
  'timeBudgetMs',
] as const;

/** One option of the genetic algorithm, and the values to try for it. */
export interface Sweep {
  option: (typeof SWEEPABLE)[number];
  values: number[];
}

export interface AlgorithmOptions extends GeneticOptions {
  /** A* also runs with each of these. Default 1.5, 2 and 3. */
  heuristicWeights?: number[];
  /** Runs `preset` once for each value, in place of the three presets. */
  sweep?: Sweep;
}

export interface AlgorithmSetup {
  name: string;
  algorithm: Finder['algorithm'];
  /** With these, `route` repeats the run. */
  options: GeneticOptions & { heuristicWeight?: number };
}

export function algorithmsFor(queryGraph: QueryGraph, options: AlgorithmOptions): AlgorithmSetup[] {
  const weights = checkList('heuristicWeights', options.heuristicWeights ?? [1.5, 2, 3]);
  const searches: AlgorithmSetup[] = [
    { name: 'Dijkstra', algorithm: 'dijkstra', options: {} },
    { name: 'A*', algorithm: 'astar', options: {} },
  ];
  for (const heuristicWeight of weights) {
    if (heuristicWeight !== 1)
      searches.push({ name: `A* ×${heuristicWeight}`, algorithm: 'astar', options: { heuristicWeight } });
  }
  if (!hasClosures(queryGraph)) searches.push({ name: 'Hierarchy', algorithm: 'hierarchy', options: {} });
  return [...searches, ...geneticAlgorithms(options)];
}

export function finderOf(queryGraph: QueryGraph, { algorithm, options }: AlgorithmSetup, onLegs?: LegObserver): Finder {
  if (algorithm === 'genetic') return geneticFinder(queryGraph, options, onLegs);
  if (algorithm === 'hierarchy') return finderFor(queryGraph, { algorithm });
  return plainSearch(queryGraph, algorithm === 'dijkstra' ? 0 : options.heuristicWeight);
}

function geneticAlgorithms(options: AlgorithmOptions): AlgorithmSetup[] {
  const { preset, sweep, seed = 1 } = options;
  const shared: GeneticOptions = { seed };
  for (const name of SWEEPABLE) if (options[name] !== undefined) shared[name] = options[name];
  if (sweep === undefined) {
    const presets = preset === undefined ? PRESETS : [checkChoice('preset', preset, PRESETS)];
    return presets.map((preset) => ({ name: `GA ${preset}`, algorithm: 'genetic', options: { preset, ...shared } }));
  }
  const option = checkChoice('The option to sweep', sweep?.option, SWEEPABLE);
  const values = checkList('sweep.values', sweep.values);
  if (values.length === 0) throw invalidInput('sweep.values is empty; expected at least one number.');
  return values.map((value) => ({
    name: `GA ${option} ${value}`,
    algorithm: 'genetic',
    options: { preset: preset ?? 'default', ...shared, [option]: value },
  }));
}

function checkList(name: string, values: unknown): number[] {
  if (!Array.isArray(values)) throw invalidInput(`${name} is ${quote(values)}; expected a list of numbers.`);
  return [...new Set(values.map((value) => checkNumber(`An item of ${name}`, value, 0, Number.MAX_VALUE)))];
}
