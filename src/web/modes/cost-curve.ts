import { svg } from '../dom.ts';
import { COLORS } from '../map/colors.ts';

/** How far one generation's costs lie above the optimum, in percent. */
export interface Gaps {
  best: number;
  mean: number;
}

const [WIDTH, HEIGHT] = [332, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [48, WIDTH - 8, 10, HEIGHT - 20];
const TICKS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 100_000];

/** The best and the mean cost by generation, against the optimum. */
export class CostCurve {
  readonly element: SVGElement;
  private readonly gaps: readonly Gaps[];
  private readonly top: number;
  private readonly cursor = svg('line', { y1: TOP, y2: BOTTOM, class: 'cursor' });
  private readonly bestDot = svg('circle', { r: 4, fill: COLORS.fittest });
  private readonly meanDot = svg('circle', { r: 3.5, fill: COLORS.population });

  constructor(gaps: readonly Gaps[]) {
    this.gaps = gaps;
    this.top = Math.max(1, ...gaps.map(({ mean }) => mean));
    const rule = (gap: number, label: string, kind: string): SVGElement[] => [
      svg('line', { x1: LEFT, x2: RIGHT, y1: this.y(gap), y2: this.y(gap), class: kind }),
      svg('text', { x: LEFT - 6, y: this.y(gap) + 4, 'text-anchor': 'end' }, label),
    ];
    const curve = (key: keyof Gaps, stroke: string): SVGElement =>
      svg('polyline', { stroke, points: gaps.map((gap, index) => `${this.x(index)},${this.y(gap[key])}`).join(' ') });
    const ticks = TICKS.filter((gap) => gap <= this.top && this.y(gap) < BOTTOM - 13);
    this.element = svg(
      'svg',
      { class: 'curve', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': 'Cost by generation' },
      ...ticks.flatMap((gap) => rule(gap, `+${gap}%`, 'grid')),
      ...rule(0, 'optimum', 'optimum'),
      svg('text', { x: LEFT, y: HEIGHT - 4 }, '0'),
      svg('text', { x: (LEFT + RIGHT) / 2, y: HEIGHT - 4, 'text-anchor': 'middle' }, 'generation'),
      svg('text', { x: RIGHT, y: HEIGHT - 4, 'text-anchor': 'end' }, String(gaps.length - 1)),
      this.cursor,
      curve('mean', COLORS.population),
      curve('best', COLORS.fittest),
      this.meanDot,
      this.bestDot,
    );
  }

  mark(generation: number): void {
    const x = String(this.x(generation));
    for (const end of ['x1', 'x2']) this.cursor.setAttribute(end, x);
    for (const key of ['best', 'mean'] as const) {
      this[`${key}Dot`].setAttribute('cx', x);
      this[`${key}Dot`].setAttribute('cy', String(this.y(this.gaps[generation][key])));
    }
  }

  private x(generation: number): number {
    return LEFT + ((RIGHT - LEFT) * generation) / Math.max(1, this.gaps.length - 1);
  }

  /** Logarithmic above 1%, since a first generation can cost ten times the optimum and the last differ by a hair. */
  private y(gap: number): number {
    return BOTTOM - ((BOTTOM - TOP) * Math.log1p(gap)) / Math.log1p(this.top);
  }
}
