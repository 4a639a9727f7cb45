import type { Cell } from '../../grid/cells.ts';
import type { GridEvolveOptions } from '../../grid/evolve.ts';
import { note } from '../output.ts';
import { describeWay, formatCost, type GridFlags, openGrid, show } from './shared.ts';

interface EvolveFlags extends GridFlags, GridEvolveOptions {
  from: Cell;
  to: Cell;
}

const NOTE_EVERY_MS = 2000;

export async function evolve(source: string, flags: EvolveFlags): Promise<void> {
  const { from, to } = flags;
  const grid = await openGrid(source, flags, [from, to]);
  let lastNote = performance.now();
  const evolved = grid.evolve(from, to, {
    ...flags,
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
