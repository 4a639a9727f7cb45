import type { QueryGraph } from '../../engine/query-graph.ts';
import { formatMeters, formatPosition } from '../../geo/sphere.ts';
import { checker, type OptionsOf, text } from '../../options.ts';
import type { Router } from '../../router.ts';
import type { ComparedAlgorithm, Comparison } from '../../services/compare/index.ts';
import { traceEvolution, traceSearch } from '../../services/compare/trace.ts';
import { trialBetween } from '../../services/compare/trial.ts';
import { REQUEST_OPTIONS } from '../../services/request.ts';
import { escapeMarkup, formatDuration } from '../text.ts';
import { convergenceChart, GAP_CLASSES, gapChart, qualityChart } from './charts.ts';
import { MapFrame } from './maps.ts';
import { STYLE } from './style.ts';
import { colourOf, element } from './svg.ts';
import { comparisonCsv, describePairs, formatFigure, formatGap, summaryRows } from './tables.ts';

/** Give the same closures as to `compare`, if there were any. */
const OPTIONS = {
  /** The name of the map. */
  title: text(),
  /** The credit that the map's data asks for. Default: OpenStreetMap's, if the map was read from an OSM file. */
  credit: text(),
  ...REQUEST_OPTIONS,
};
export type ComparisonHtmlOptions = OptionsOf<typeof OPTIONS>;

export const OSM_CREDIT = 'Map data © OpenStreetMap contributors, ODbL.';
const MAX_EXPLORED = 12_000;
const FIRST_PATHS = 6;

/** One self-contained page, with no script, on a comparison that `router` made. */
export function comparisonHtml(router: Router, comparison: Comparison, options: ComparisonHtmlOptions = {}): string {
  const { algorithms, profile, minimize } = comparison;
  const queryGraph = router.queryGraphFor({ ...checker('comparisonHtml', OPTIONS)(options), profile, minimize });
  const { credit = queryGraph.network.arrays.pointOsmNodeId.length > 0 ? OSM_CREDIT : '' } = options;
  const title = escapeMarkup(`Genetic algorithm against A*${options.title ? `: ${options.title}` : ''}`);
  const geneticKeys = algorithms
    .filter(({ generations }) => generations)
    .map((algorithm) => key(colourOf(algorithm, algorithms), algorithm.name));
  const histories = algorithms.flatMap((algorithm) => {
    const colour = colourOf(algorithm, algorithms);
    return algorithm.generations?.length
      ? { gaps: algorithm.generations, colours: { best: colour, mean: colour } }
      : [];
  });
  const download = (name: string, type: string, text: string): string =>
    element('a', { download: name, href: `data:${type},${encodeURIComponent(text)}` }, name);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
<p>${escapeMarkup(describePairs(comparison))}. A gap is how much dearer a route is than the optimum.</p>
${maps(queryGraph, comparison)}
<div class="charts">
${section('Results', 'Means for one route. A* ×2 doubles the heuristic.', table(comparison))}
${section('Gaps', `Pairs by gap: ${GAP_CLASSES.map(({ colour, name }) => key(colour, name)).join(' ')}`, gapChart(algorithms))}
${section('Quality against time', 'Mean gap. Lower left is better.', qualityChart(algorithms))}
${section('Cost by generation', `Best (solid) and mean (dashed): ${geneticKeys.join(' ')}`, convergenceChart(histories))}
</div>
<footer><p>Dijkstra, A* and the hierarchy are exact, and the right tools for a plain shortest path. Evolution pays where
the cost is no sum over roads. Times leave out snapping and the building of the hierarchy.</p>
<p>The figures as ${download('comparison.json', 'application/json', JSON.stringify(comparison))} and
${download('comparison.csv', 'text/csv', comparisonCsv(comparison))}. Made by wayloom. ${escapeMarkup(credit)}</p></footer>
</html>
`;
}

function section(heading: string, note: string, body: string): string {
  return `<section><h2>${heading}</h2><p>${note}</p>${body}</section>`;
}

function key(colour: string, name: string): string {
  return `<span class="key"><i style="background:${colour}"></i>${escapeMarkup(name)}</span>`;
}

function table(comparison: Comparison): string {
  const rows = summaryRows(comparison).map((cells, row) =>
    cells.map((cell) => element(row === 0 ? 'th' : 'td', {}, escapeMarkup(cell))).join(''),
  );
  return `<table>${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`;
}

/** Shows the pair at the upper quartile of length: long enough to tell the searches apart, and no outlier. */
function maps(queryGraph: QueryGraph, { pairs, algorithms }: Comparison): string {
  const pair = pairs.toSorted((a, b) => a.distanceMeters - b.distanceMeters)[Math.floor(0.75 * pairs.length)];
  const { from, to } = pair;
  const trial = trialBetween(queryGraph, [from, to], Infinity);
  const weighted = algorithms.filter(({ options }) => options.heuristicWeight !== undefined);
  const isShown = (algorithm: ComparedAlgorithm): boolean =>
    algorithm.algorithm !== 'hierarchy' &&
    (!weighted.includes(algorithm) || algorithm === weighted[weighted.length >> 1]);
  const panels = algorithms.filter(isShown).map((algorithm) => {
    if (algorithm.algorithm !== 'genetic') {
      return { algorithm, trace: traceSearch(queryGraph, trial, algorithm, MAX_EXPLORED), firstPaths: [] };
    }
    const options = { ...algorithm.options, maxSnapMeters: Infinity, maxExplored: MAX_EXPLORED };
    const { genetic, generations, routes, pieces } = traceEvolution(queryGraph, from, to, options);
    const firstPieces = new Set(generations[0]?.routes.slice(0, FIRST_PATHS).flatMap((route) => routes[route].pieces));
    return { algorithm, trace: genetic, firstPaths: [...firstPieces].map((piece) => pieces[piece]) };
  });
  const frame = new MapFrame(panels.map(({ trace }) => trace.line));
  const figures = panels.map(({ algorithm, trace, firstPaths }) => {
    const gap = trace.gapPercent === 0 ? 'optimal' : `gap ${formatGap(trace.gapPercent)}`;
    const caption = `<b>${escapeMarkup(algorithm.name)}</b> · ${escapeMarkup(gap)} · ${formatFigure(trace.work)} vertices`;
    const map = frame.map(algorithm.name, trace, panels[0].trace.line, colourOf(algorithm, algorithms), firstPaths);
    return `<figure><figcaption>${caption}</figcaption>${map}</figure>`;
  });
  const subject = pairs.length === 1 ? 'From' : `Pair ${pairs.indexOf(pair) + 1}, from`;
  const note = `${subject} ${formatPosition(from)} to ${formatPosition(to)}: ${formatMeters(pair.distanceMeters)},
${formatDuration(pair.durationSeconds)}. Shading is the area explored, thin lines the best of the first generation, and dots the optimum where it was missed.`;
  return section('Routes', note, `${frame.roads(queryGraph)}<div class="maps">${figures.join('\n')}</div>`);
}
