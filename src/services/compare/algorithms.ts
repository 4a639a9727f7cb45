// Who takes part in a comparison.

import type { QueryGraph } from '../../engine/query-graph.ts';
import { invalidInput, mention, say } from '../../errors.ts';
import { GENETIC_OPTIONS, type GeneticOptions } from '../../genetic/options.ts';
import { PRESETS } from '../../genetic/path/presets.ts';
import type { Algorithm, Finder } from '../../itinerary/finder.ts';
import { finderFor } from '../../itinerary/finders.ts';
import type { LegObserver } from '../../itinerary/genetic-finder.ts';
import { isRecord, type SettingsOf, type } from '../../options.ts';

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

const isNumberList = (values: unknown): values is number[] =>
  Array.isArray(values) && values.every((value) => Number.isFinite(value) && value >= 0);

export const ALGORITHM_OPTIONS = {
  heuristicWeights: type<number[]>(
    'a list of numbers of at least 0',
    isNumberList,
    'numbers',
  )({
    default: [1.5, 2, 3],
    help: 'the weighted runs of A*',
    argument: 'list',
  }),
  /** Runs `preset` once for each value, in place of the three presets. */
  sweep: type<Sweep>(
    `{ option, values }, with one of ${SWEEPABLE.join(', ')} and at least one number`,
    (sweep) =>
      isRecord(sweep) &&
      SWEEPABLE.includes(sweep.option as Sweep['option']) &&
      isNumberList(sweep.values) &&
      sweep.values.length > 0,
  )(),
  ...GENETIC_OPTIONS,
};
type AlgorithmOptions = SettingsOf<typeof ALGORITHM_OPTIONS>;

export interface AlgorithmSetup {
  name: string;
  algorithm: Exclude<Algorithm, 'auto'>;
  /** With these, `route` repeats the run. */
  options: GeneticOptions & { heuristicWeight?: number };
}

export function algorithmsFor(options: AlgorithmOptions): AlgorithmSetup[] {
  const searches: AlgorithmSetup[] = [
    { name: 'Dijkstra', algorithm: 'dijkstra', options: {} },
    { name: 'A*', algorithm: 'astar', options: {} },
  ];
  for (const heuristicWeight of new Set(options.heuristicWeights)) {
    if (heuristicWeight !== 1)
      searches.push({ name: `A* ×${heuristicWeight}`, algorithm: 'astar', options: { heuristicWeight } });
  }
  searches.push({ name: 'Hierarchy', algorithm: 'hierarchy', options: {} });
  return [...searches, ...geneticAlgorithms(options)];
}

/** A* is compared as the textbook has it, without landmarks. */
export function finderOf(
  queryGraph: QueryGraph,
  { algorithm, options }: Omit<AlgorithmSetup, 'name'>,
  onLegs?: LegObserver,
): Finder {
  return finderFor(queryGraph, { ...options, algorithm, landmarks: algorithm === 'astar' ? false : undefined, onLegs });
}

function geneticAlgorithms(options: AlgorithmOptions): AlgorithmSetup[] {
  const { preset, sweep, seed } = options;
  const shared: GeneticOptions = { seed };
  for (const name of SWEEPABLE) if (options[name] !== undefined) shared[name] = options[name];
  if (sweep === undefined) {
    const presets = preset === undefined ? PRESETS : [preset];
    return presets.map((preset) => ({ name: `GA ${preset}`, algorithm: 'genetic', options: { preset, ...shared } }));
  }
  const { option, values } = sweep;
  if (options[option] !== undefined) throw invalidInput(say`${mention(option)} is both given and swept. Leave it out.`);
  return [...new Set(values)].map((value) => ({
    name: `GA ${option} ${value}`,
    algorithm: 'genetic',
    options: { preset: preset ?? 'default', ...shared, [option]: value },
  }));
}
