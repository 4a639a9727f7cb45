import type { Position } from 'geojson';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { checkInteger, invalidInput, RoutingError } from '../../errors.ts';
import type { LonLat } from '../../geo/sphere.ts';
import { reported } from '../../itinerary/rounding.ts';
import type { Minimize } from '../../profile/profile.ts';
import { snapLimitsOf } from '../../snap/snap.ts';
import { type AlgorithmOptions, type AlgorithmSetup, algorithmsFor, finderOf } from './algorithms.ts';
import { gapPercent, randomTrials, runTrial, type Trial, trialBetween } from './trial.ts';

export interface CompareOptions extends AlgorithmOptions {
  /** How many random pairs to draw, by `seed`. Default 20. */
  pairs?: number;
  /** One given pair, in place of random ones. */
  from?: Position;
  to?: Position;
  maxSnapMeters?: number;
  onProgress?: (fraction: number) => void;
}

/** One algorithm on one pair. */
export interface ComparedRun {
  weight: number;
  gapPercent: number;
  /** Vertices settled or, by the genetic algorithm, expanded. */
  work: number;
  milliseconds: number;
}

export interface ComparedAlgorithm extends AlgorithmSetup {
  meanWeight: number;
  meanGapPercent: number;
  worstGapPercent: number;
  exactPercent: number;
  meanWork: number;
  meanMilliseconds: number;
  /** In the order of the pairs. */
  runs: ComparedRun[];
  /** For the genetic algorithm, means over the pairs. A run that has stopped keeps its last figures. */
  generations?: GenerationGaps[];
}

export interface GenerationGaps {
  bestGapPercent: number;
  meanGapPercent: number;
}

export interface Comparison {
  profile: string;
  minimize: Minimize;
  seed: number;
  /** With the figures of the optimal route. */
  pairs: Array<{ from: LonLat; to: LonLat; weight: number; distanceMeters: number; durationSeconds: number }>;
  algorithms: ComparedAlgorithm[];
}

const DEFAULT_PAIRS = 20;
const MAX_PAIRS = 10_000;
/** Each algorithm first runs untimed for this long, so that its time is not the compiler's. */
const WARM_UP_MS = 25;

export function compare(queryGraph: QueryGraph, options: CompareOptions): Comparison {
  const { seed = 1, onProgress } = options;
  const { profile, roads } = queryGraph.engine;
  const setups = algorithmsFor(queryGraph, options);
  const trials = trialsFor(queryGraph, options, seed);
  // From last to first, so that a faulty option of the genetic algorithm shows before the hierarchy is built.
  for (const setup of setups.toReversed()) warmUp(queryGraph, setup, trials);
  const algorithms = setups.map((setup, i) =>
    judge(queryGraph, setup, trials, (done) => onProgress?.((i + done) / setups.length)),
  );
  const pairs = trials.map(({ snaps, optimum }) => ({
    from: snaps[0].position,
    to: snaps[1].position,
    weight: optimum.cost / roads.weightScale,
    distanceMeters: reported(optimum.meters),
    durationSeconds: reported(optimum.seconds),
  }));
  return { profile: profile.name, minimize: profile.minimize, seed, pairs, algorithms };
}

function trialsFor(queryGraph: QueryGraph, options: CompareOptions, seed: number): Trial[] {
  const { from, to, pairs } = options;
  if (from === undefined && to === undefined) {
    const count = checkInteger('pairs', pairs ?? DEFAULT_PAIRS, 1);
    if (count <= MAX_PAIRS) return randomTrials(queryGraph, count, seed);
    throw new RoutingError('TooBig', `pairs is ${count}; the limit is ${MAX_PAIRS}. Run several seeds instead.`);
  }
  if (from === undefined || to === undefined)
    throw invalidInput('Only one of from and to is given; a pair needs both.');
  if (pairs !== undefined) throw invalidInput('Both pairs and from and to are given; choose random pairs or your own.');
  return [trialBetween(queryGraph, [from, to], snapLimitsOf(options))];
}

function warmUp(queryGraph: QueryGraph, setup: AlgorithmSetup, trials: Trial[]): void {
  const timeBudgetMs = Math.min(WARM_UP_MS, setup.options.timeBudgetMs ?? Infinity);
  const brief = { ...setup, options: { ...setup.options, timeBudgetMs } };
  // The first run builds whatever index the algorithm needs.
  runTrial(queryGraph, trials[0], finderOf(queryGraph, brief));
  for (let i = 0, end = performance.now() + WARM_UP_MS; performance.now() < end; i++) {
    runTrial(queryGraph, trials[i % trials.length], finderOf(queryGraph, brief));
  }
}

function judge(
  queryGraph: QueryGraph,
  setup: AlgorithmSetup,
  trials: Trial[],
  onProgress: (fraction: number) => void,
): ComparedAlgorithm {
  const { weightScale } = queryGraph.engine.roads;
  const histories: GenerationGaps[][] = [];
  const runs = trials.map((trial, i): ComparedRun => {
    const history: GenerationGaps[] = [];
    const finder = finderOf(queryGraph, setup, ({ bestCost, meanCost }) =>
      history.push({
        bestGapPercent: gapPercent(trial, bestCost * weightScale),
        meanGapPercent: gapPercent(trial, meanCost * weightScale),
      }),
    );
    const started = performance.now();
    const { cost } = runTrial(queryGraph, trial, finder);
    const milliseconds = performance.now() - started;
    if (history.length > 0) histories.push(history);
    onProgress((i + 1) / trials.length);
    return { weight: cost / weightScale, gapPercent: gapPercent(trial, cost), work: finder.work, milliseconds };
  });
  return {
    ...setup,
    meanWeight: mean(runs, (run) => run.weight),
    meanGapPercent: mean(runs, (run) => run.gapPercent),
    worstGapPercent: Math.max(...runs.map((run) => run.gapPercent)),
    exactPercent: mean(runs, (run) => (run.gapPercent === 0 ? 100 : 0)),
    meanWork: mean(runs, (run) => run.work),
    meanMilliseconds: mean(runs, (run) => run.milliseconds),
    runs,
    ...(histories.length > 0 && { generations: meanHistory(histories) }),
  };
}

function meanHistory(histories: GenerationGaps[][]): GenerationGaps[] {
  return Array.from({ length: Math.max(...histories.map(({ length }) => length)) }, (_, index) => {
    const figures = histories.map((history) => history[Math.min(index, history.length - 1)]);
    return {
      bestGapPercent: mean(figures, (gaps) => gaps.bestGapPercent),
      meanGapPercent: mean(figures, (gaps) => gaps.meanGapPercent),
    };
  });
}

function mean<T>(items: readonly T[], figureOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + figureOf(item), 0) / items.length;
}
