import type { Comparison } from '../../services/compare/index.ts';
import { formatTable } from '../text.ts';

/** Three significant digits, and every digit before the point. */
export function formatFigure(value: number): string {
  return value >= 100 ? Math.round(value).toLocaleString('en-US') : String(Number(value.toPrecision(3)));
}

export function formatGap(percent: number): string {
  if (percent === 0) return '0%';
  return percent < 0.01 ? '<0.01%' : `${percent.toFixed(percent < 10 ? 2 : 0)}%`;
}

export function describePairs({ pairs, profile, minimize, seed }: Comparison): string {
  return `${pairs.length === 1 ? '1 pair' : `${pairs.length} random pairs`}, ${profile}, least ${minimize}, seed ${seed}`;
}

/** The heading, then a row for each algorithm. */
export function summaryRows({ algorithms }: Comparison): string[][] {
  return [
    ['Algorithm', 'Mean cost', 'Exact', 'Mean gap', 'Worst gap', 'Vertices', 'Time (ms)'],
    ...algorithms.map((algorithm) => [
      algorithm.name,
      algorithm.meanWeight.toFixed(1),
      // Rounding down keeps 100% for those that never missed.
      `${Math.floor(algorithm.exactPercent + 1e-9)}%`,
      formatGap(algorithm.meanGapPercent),
      formatGap(algorithm.worstGapPercent),
      formatFigure(Math.round(algorithm.meanWork)),
      algorithm.meanMilliseconds.toFixed(2),
    ]),
  ];
}

/** The table that `wayloom compare` prints. */
export function formatComparison(comparison: Comparison): string {
  return `${describePairs(comparison)}\n${formatTable(summaryRows(comparison))}`;
}

/** One row for each pair and algorithm. No cell holds users' text or needs quotes. */
export function comparisonCsv({ pairs, algorithms }: Comparison): string {
  const rows = pairs.flatMap(({ from, to, weight: optimum }, i) =>
    algorithms.map(({ name, runs }) => {
      const { weight, gapPercent, work, milliseconds } = runs[i];
      // Spreadsheets misread a multiplication sign in a file without a byte order mark.
      return [
        i + 1,
        ...from,
        ...to,
        name.replace('×', 'x'),
        optimum,
        weight,
        gapPercent,
        work,
        milliseconds.toFixed(4),
      ].join();
    }),
  );
  const heading = 'pair,from_lon,from_lat,to_lon,to_lat,algorithm,optimal_weight,weight,gap_percent,work,time_ms';
  return `${[heading, ...rows].join('\n')}\n`;
}
