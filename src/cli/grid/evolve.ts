import type { Cell } from '../../grid/cells.ts';
import { GRID_EVOLVE_OPTIONS, type GridEvolveOptions } from '../../grid/options.ts';
import { pick } from '../../options.ts';
import { required } from '../flags.ts';
import { note } from '../output.ts';
import type { GridFlags } from './flags.ts';
import { describeWay, formatCost, openGrid, show } from './shared.ts';

interface EvolveFlags extends GridFlags, GridEvolveOptions {
  from?: Readonly<Cell>;
  to?: Readonly<Cell>;
}

const NOTE_EVERY_MS = 2000;

export async function evolve(source: string, flags: EvolveFlags): Promise<void> {
  const [from, to] = [required(flags, 'from'), required(flags, 'to')];
  const grid = await openGrid(source, flags, [from, to]);
  let lastNote = performance.now();
  const evolved = grid.evolve(from, to, {
    ...pick(GRID_EVOLVE_OPTIONS, flags),
    onGeneration({ index, bestCost }) {
      if (performance.now() - lastNote < NOTE_EVERY_MS) return;
      lastNote = performance.now();
      note(`Generation ${index}: cost ${formatCost(bestCost)}`);
    },
  });
  const { cost, cells, method, history, optimal, gap } = evolved;
  const summary = [
    `Cost ${formatCost(cost)}: ${describeWay(cells)} (${method})`,
    `The best of the first generation cost ${formatCost(history[0])}; ${history.length - 1} more were bred.`,
    `A* finds ${formatCost(optimal.cost)}, so this route is ${gap > 0 ? `${formatGap(gap)} dearer` : 'optimal'}.`,
  ].join('\n');
  await show(grid, { summary, json: evolved, drawing: { path: cells, comparison: optimal.cells } }, flags);
}

function formatGap(gap: number): string {
  return `${Number((100 * gap).toPrecision(3))}%`;
}
