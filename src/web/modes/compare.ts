// A* on one map, and the genetic algorithm's population on the other.

import { point } from '@turf/helpers';
import { formatMeters } from '../../geo/sphere.ts';
import { convergenceChart } from '../../report/comparison/charts.ts';
import { formatDuration } from '../../report/text.ts';
import type { EvolutionTrace, GenerationTrace, SearchTrace } from '../../services/compare/trace.ts';
import { formatCount, html, part, swatch } from '../dom.ts';
import { COLORS } from '../map/colors.ts';
import { type Drawing, lineThrough } from '../map/overlays.ts';
import type { Mode, Result, Scene } from './mode.ts';
import { Player } from './player.ts';

const EXPLANATION =
  'The wider a violet road, the more routes of the population use it. The dashed line is the optimum.';
const CHART = { width: 332, height: 170, left: 52, right: 324, top: 8, bottom: 134 };

export const compare: Mode = {
  leastPoints: 2,
  indexesOf: (count) => (count > 1 ? [0, count - 1] : count > 0 ? [0] : []),
  afterClick: (points, clicked) => [...points.slice(0, 1), clicked],
  hint: '',
  isLive: () => false,
  run,
};

async function run(scene: Scene): Promise<Result> {
  const { preset, seed } = scene.state;
  const trace = await scene.ask<EvolutionTrace>('compare', { trace: true, preset, seed });
  const { optimal, genetic, generations, pieces } = trace;
  const explored = optimal.explored.map((place, index, { length }) => point(place, { order: index / length }));
  const replay = generations.length > 0 ? replayOf(trace, scene) : undefined;
  return {
    content: [
      replay?.element ?? html('p', { class: 'aside' }, 'Both points are on one stretch of road: nothing to search.'),
      scoresOf(optimal, genetic),
    ],
    drawings: [
      { explored, route: [lineThrough(optimal.line, { color: '#fff' })] },
      { optimum: [lineThrough(optimal.line)], fittest: [lineThrough(genetic.line)] },
    ],
    extent: [...optimal.line, ...scene.points, ...pieces.map(([first]) => first)],
    onShown() {
      part('first-caption').textContent = `${formatCount(optimal.work)} vertices explored, palest first`;
      replay?.start();
    },
  };
}

function replayOf(trace: EvolutionTrace, scene: Scene): { element: HTMLElement; start(): void } {
  const { generations, optimal } = trace;
  const gapOf = (cost: number): number => (cost > optimal.cost ? (100 * (cost - optimal.cost)) / optimal.cost : 0);
  const gaps = generations.map(({ bestCost, meanCost }) => ({
    bestGapPercent: gapOf(bestCost),
    meanGapPercent: gapOf(meanCost),
  }));
  const last = generations.length - 1;
  const colours = { best: COLORS.fittest, mean: COLORS.population };
  const curve = html('div', { class: 'curve' });
  const [best, mean] = [html('b'), html('b')];
  const show = (index: number): void => {
    scene.stage.panes[1].draw(populationOf(trace, generations[index]));
    // The chart holds numbers and fixed words, and no text from the map.
    curve.innerHTML = convergenceChart([{ gaps, colours }], CHART, index);
    best.textContent = formatGap(gaps[index].bestGapPercent);
    mean.textContent = formatGap(gaps[index].meanGapPercent);
    part('second-caption').textContent =
      `generation ${index} of ${last}, best ${formatGap(gaps[index].bestGapPercent)}`;
  };
  const player = new Player(last, show, (generation) => scene.remember({ generation }));
  const key = html(
    'p',
    { class: 'key' },
    html('span', {}, swatch(COLORS.fittest), 'Best route ', best),
    html('span', {}, swatch(COLORS.population), 'Mean ', mean),
  );
  return {
    element: html('div', { class: 'replay' }, player.element, key, curve, html('p', { class: 'aside' }, EXPLANATION)),
    start() {
      scene.signal.addEventListener('abort', () => player.stop());
      const { generation } = scene.state;
      if (generation >= 0) player.standAt(generation);
      else if (matchMedia('(prefers-reduced-motion: reduce)').matches) player.standAt(0);
      else player.play();
    },
  };
}

/** Each stretch of road is drawn once, as wide as the share of the routes that use it. */
function populationOf({ routes, pieces }: EvolutionTrace, generation: GenerationTrace): Drawing {
  const uses = new Map<number, number>();
  for (const route of generation.routes) {
    for (const piece of new Set(routes[route].pieces)) uses.set(piece, (uses.get(piece) ?? 0) + 1);
  }
  return {
    population: [...uses].map(([piece, count]) =>
      lineThrough(pieces[piece], { share: count / generation.routes.length }),
    ),
    fittest: [lineThrough(routes[generation.routes[0]].pieces.flatMap((piece) => pieces[piece]))],
  };
}

function scoresOf(optimal: SearchTrace, genetic: SearchTrace): HTMLElement {
  const row = (name: string, figureOf: (search: SearchTrace) => string): HTMLElement =>
    html('tr', {}, html('th', {}, name), html('td', {}, figureOf(optimal)), html('td', {}, figureOf(genetic)));
  return html(
    'table',
    { class: 'scores' },
    html('tr', {}, html('th', {}, 'In the end'), html('th', {}, 'A*'), html('th', {}, 'Evolution')),
    row('Cost', ({ gapPercent }) => formatGap(gapPercent)),
    row('Time', ({ durationSeconds }) => formatDuration(durationSeconds)),
    row('Distance', ({ distanceMeters }) => formatMeters(distanceMeters)),
    row('Vertices visited', ({ work }) => formatCount(work)),
  );
}

function formatGap(percent: number): string {
  if (percent < 1e-7) return 'optimal';
  return percent < 0.01 ? 'under +0.01%' : `+${percent.toFixed(percent < 1 ? 2 : percent < 100 ? 1 : 0)}%`;
}
