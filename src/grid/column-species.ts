import type { Species } from '../genetic/evolve.ts';
import type { Random } from '../random.ts';
import type { IndexPath } from './cells.ts';
import type { Columns } from './columns.ts';

export interface Chromosome extends IndexPath {
  offsets: Int32Array;
}

/** The chance that a mutation takes in one more block. Without it the joints between blocks could never move. */
const SPREAD = 0.7;

/** The column genetic algorithm's part in the evolution loop. */
export class ColumnSpecies implements Species<Chromosome> {
  private readonly columns: Columns;
  private readonly blockLength: number;
  private readonly blockCount: number;
  private readonly matingLimit: number;

  constructor(columns: Columns, blockLength: number, matingLimit: number) {
    this.columns = columns;
    this.blockLength = blockLength;
    this.blockCount = Math.ceil(columns.last / blockLength);
    this.matingLimit = matingLimit;
  }

  create(random: Random): Chromosome | undefined {
    const offsets = new Int32Array(this.columns.last + 1);
    return this.columns.draw(offsets, 0, this.columns.last, random) ? this.express(offsets) : undefined;
  }

  /** The two fittest mate until a child is a connected, free way: it is one parent with some blocks of the other. */
  breed(parents: readonly Chromosome[], random: Random): Chromosome | undefined {
    const couple = parents.slice(0, 2);
    for (let attempt = 0; attempt < this.matingLimit; attempt++) {
      const [mother, father] = random.below(2) ? couple : couple.toReversed();
      const offsets = mother.offsets.slice();
      const [first, last] = this.someBlocks(random);
      offsets.set((father ?? mother).offsets.subarray(first, last), first);
      const child = this.columns.draw(offsets, ...this.someBlocks(random), random) && this.express(offsets);
      if (child) return child;
    }
    return undefined;
  }

  /** The first and last column of a random block, or of a few in a row. */
  private someBlocks(random: Random): [first: number, last: number] {
    let count = 1;
    while (count < this.blockCount && random.float() < SPREAD) count++;
    const first = random.below(this.blockCount - count + 1) * this.blockLength;
    return [first, Math.min(first + count * this.blockLength, this.columns.last)];
  }

  private express(offsets: Int32Array): Chromosome | undefined {
    const path = this.columns.trace(offsets);
    return path && { cost: path.cost, indexes: path.indexes, offsets };
  }
}
