import type { Notice } from '../../engine/notice.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { invalidInput, mention, RoutingError, say } from '../../errors.ts';
import type { PointLike } from '../../geo/point.ts';
import type { LonLat } from '../../geo/sphere.ts';
import { generalNotices, noticesOf } from '../../itinerary/notices.ts';
import { reported } from '../../itinerary/rounding.ts';
import { callback, described, integer, type OptionsOf, type SettingsOf, structure } from '../../options.ts';
import type { Minimize } from '../../profile/profile.ts';
import { SNAP_OPTIONS } from '../../snap/options.ts';
import { REQUEST_OPTIONS } from '../request.ts';
import { ALGORITHM_OPTIONS, type AlgorithmSetup, algorithmsFor, finderOf } from './algorithms.ts';
import { gapPercent, randomTrials, runTrial, type Trial, trialBetween } from './trial.ts';

export { SWEEPABLE, type Sweep } from './algorithms.ts';

const DEFAULT_PAIRS = 20;
const point = structure<PointLike>('position');

export const COMPARE_OPTIONS = {
  pairs: integer(1)({
    help: `how many random pairs, drawn by the seed (default: ${DEFAULT_PAIRS})`,
    parameter: 'pairs',
  }),
  from: point({ help: 'the start of one pair of your own', argument: 'lon,lat', needs: ['to'] }),
  to: point({ help: 'its end', argument: 'lon,lat', needs: ['from'] }),
  ...described(SNAP_OPTIONS, { needs: ['from'] }),
  onProgress: callback<(fraction: number) => void>()(),
  ...REQUEST_OPTIONS,
  ...ALGORITHM_OPTIONS,
};
export type CompareOptions = OptionsOf<typeof COMPARE_OPTIONS>;
type CompareSettings = SettingsOf<typeof COMPARE_OPTIONS>;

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
  /** About a pair of your own, or about the map. */
  notices: Notice[];
}

const MAX_PAIRS = 10_000;
/** Each algorithm first runs untimed for this long, so that its time is not the compiler's. */
const WARM_UP_MS = 25;

export function compare(queryGraph: QueryGraph, options: CompareSettings): Comparison {
  const { seed, onProgress } = options;
  const { profile, roads } = queryGraph.engine;
  const setups = algorithmsFor(options);
  const trials = trialsFor(queryGraph, options);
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
  const [{ snaps, optimum }] = trials;
  const notices = options.from
    ? noticesOf(queryGraph, { snaps, legs: [optimum] })
    : generalNotices(queryGraph, snaps[0].location);
  return { profile: profile.name, minimize: profile.minimize, seed, pairs, algorithms, notices };
}

function trialsFor(queryGraph: QueryGraph, { from, to, pairs, seed, maxSnapMeters }: CompareSettings): Trial[] {
  if (from === undefined) {
    if ((pairs ?? 0) <= MAX_PAIRS) return randomTrials(queryGraph, pairs ?? DEFAULT_PAIRS, seed);
    throw new RoutingError(
      'TooBig',
      say`${mention('pairs')} is ${String(pairs)}; the limit is ${MAX_PAIRS}. Run several seeds instead.`,
    );
  }
  if (pairs === undefined) return [trialBetween(queryGraph, [from, to], maxSnapMeters)];
  throw invalidInput(say`Both ${mention('pairs')} and ${mention('from')} are given; choose random pairs or your own.`);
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
