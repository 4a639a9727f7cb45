import { checkChoice } from '../errors.ts';
import type { Graph } from '../graph/graph.ts';
import { cheapestTerminalAt, type Path, type Terminal } from '../graph/path.ts';
import type { Random } from '../random.ts';
import { type EvolutionSettings, evolve, type Generation } from './evolve.ts';

export type Preset = 'classic';

export interface GeneticOptions extends Partial<EvolutionSettings> {
  preset?: Preset;
}

export interface PathEvolutionOptions extends GeneticOptions {
  /** Stands in for the graph's weights. Infinity closes an arc. */
  weight?: Float64Array;
  onGeneration?: (generation: Generation<Path>) => void;
}

const CLASSIC = { populationSize: 50, stallGenerations: 10, maxGenerations: 50 };
const GREED = 0.7;

/** The genetic algorithm over paths. Reuse one for many searches on a graph. */
export class PathEvolution {
  /** How many vertices the last run expanded. */
  expandedCount = 0;
  private readonly graph: Graph;
  private readonly seen: Int32Array;
  private stamp = 0;

  constructor(graph: Graph) {
    this.graph = graph;
    this.seen = new Int32Array(graph.vertexCount);
  }

  run(
    sources: readonly Terminal[],
    targets: readonly Terminal[],
    options: PathEvolutionOptions = {},
  ): Path | undefined {
    checkChoice('preset', options.preset ?? 'classic', ['classic']);
    const { weight = this.graph.weight, populationSize = CLASSIC.populationSize } = options;
    const costed = (source: number, arcs: number[], target: number): Path => {
      const cost = arcs.reduce((sum, arc) => sum + weight[arc], sources[source].cost + targets[target].cost);
      return { cost, arcs, source, target };
    };
    this.expandedCount = 0;
    if (sources.length === 0 || targets.length === 0) return undefined;
    const species = {
      create: (random: Random) => {
        const source = random.below(sources.length);
        const walk = this.walk(sources[source].vertex, targets, weight, random);
        return walk && costed(source, walk.arcs, walk.target);
      },
      breed: (parents: readonly Path[], random: Random) => {
        const [mother, father] = [random.pick(parents), random.pick(parents)];
        const arcs = this.swapTails(mother.arcs, father.arcs, random);
        return arcs && costed(mother.source, arcs, father.target);
      },
    };
    const settings = {
      populationSize,
      cull: options.cull ?? populationSize >> 1,
      stallGenerations: options.stallGenerations ?? CLASSIC.stallGenerations,
      maxGenerations: options.maxGenerations ?? CLASSIC.maxGenerations,
      timeBudgetMs: options.timeBudgetMs ?? Infinity,
      seed: options.seed ?? 1,
    };
    return evolve(species, settings, options.onGeneration)?.best;
  }

  /** A self-avoiding walk that leans towards the goal and backtracks out of dead ends. */
  private walk(
    start: number,
    targets: readonly Terminal[],
    weight: Float64Array,
    random: Random,
  ): { arcs: number[]; target: number } | undefined {
    const { firstArc, head, tail, unitVectors } = this.graph;
    const goal = 3 * targets[0].vertex;
    const closeness = (arc: number): number =>
      [0, 1, 2].reduce((sum, axis) => sum + unitVectors[3 * head[arc] + axis] * unitVectors[goal + axis], 0);
    const arcs: number[] = [];
    const stamp = ++this.stamp;
    for (let vertex = start; ; this.expandedCount++) {
      this.seen[vertex] = stamp;
      const target = cheapestTerminalAt(targets, vertex);
      if (target >= 0) return { arcs, target };
      const open: number[] = [];
      for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
        if (this.seen[head[arc]] !== stamp && weight[arc] < Infinity) open.push(arc);
      }
      if (open.length > 0) {
        const arc = random.float() < GREED ? open.sort((a, b) => closeness(b) - closeness(a))[0] : random.pick(open);
        arcs.push(arc);
        vertex = head[arc];
      } else if (arcs.length > 0) vertex = tail[arcs.pop() as number];
      else return undefined;
    }
  }

  private swapTails(mother: number[], father: number[], random: Random): number[] | undefined {
    const { head } = this.graph;
    const inFather = new Map(father.map((arc, index) => [head[arc], index]));
    const shared = mother.filter((arc) => inFather.has(head[arc]));
    if (shared.length === 0) return undefined;
    const cut = inFather.get(head[random.pick(shared)]) as number;
    // Leaving the mother at her first vertex on the father's tail cuts out any loop.
    const exit = mother.findIndex((arc) => (inFather.get(head[arc]) ?? -1) >= cut);
    return [...mother.slice(0, exit + 1), ...father.slice((inFather.get(head[mother[exit]]) as number) + 1)];
  }
}
