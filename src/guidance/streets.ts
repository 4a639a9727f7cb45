import type { Engine } from '../engine/engine.ts';
import { edgeOf } from '../network/directed-edge.ts';
import { importanceOf } from '../network/tags.ts';
import { exitBearing } from '../profile/bearings.ts';

/** What directions need to know of a road. */
export interface Street {
  name: string | undefined;
  ref: string | undefined;
  destinations: string | undefined;
  highway: string | undefined;
  importance: number;
  /** A motorway or trunk road. */
  isHighway: boolean;
  /** A slip road of one. */
  isRamp: boolean;
}

const streetsOf = (engine: Engine): Streets => new Streets(engine);

/** The streets and bearings of one profile's roads, each worked out when first met. */
export class Streets {
  private readonly engine: Engine;
  private readonly byTagSet: Array<Street | undefined>;
  /** One more than the bearing, so that 0 is "not yet known". */
  private readonly bearings: Float32Array;

  constructor(engine: Engine) {
    this.engine = engine;
    this.byTagSet = new Array(engine.network.tagSets.length);
    this.bearings = new Float32Array(2 * engine.network.edgeCount);
  }

  static of(engine: Engine): Streets {
    return engine.cache.get(streetsOf);
  }

  along(directedEdge: number): Street {
    const { arrays } = this.engine.network;
    const tagSet = arrays.roadTags[arrays.edgeRoad[edgeOf(directedEdge)]];
    this.byTagSet[tagSet] ??= this.read(tagSet);
    return this.byTagSet[tagSet];
  }

  /** The direction in which a directed edge leaves its junction. */
  bearing(exit: number): number {
    this.bearings[exit] ||= 1 + exitBearing(this.engine.network, this.engine.roads.arrays, exit);
    return this.bearings[exit] - 1;
  }

  private read(tagSet: number): Street {
    const tags = this.engine.network.tagSets.parse(tagSet);
    const { name, ref, highway } = tags;
    const signs = [tags['destination:ref'], tags.destination].filter(Boolean).join(': ');
    return {
      name,
      ref,
      destinations: signs.replace(/;\s*/g, ', ') || undefined,
      highway,
      importance: importanceOf(tags),
      isHighway: highway === 'motorway' || highway === 'trunk',
      isRamp: highway === 'motorway_link' || highway === 'trunk_link',
    };
  }
}
