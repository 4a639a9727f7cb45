import { reverseOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import type { Bans, History } from './rules/bans.ts';
import type { JunctionTurns } from './turns.ts';

export const ANY_ARRIVAL = -1;

/** Numbers the Graph's vertices. Each is a junction together with as much of the arrival history as matters there. */
export class Vertices {
  readonly junctionFirstVertex: Uint32Array;
  readonly edgeEntryVertex: Uint32Array;
  /** The directed edge by which each vertex is reached, or `ANY_ARRIVAL`. */
  readonly arrival: Int32Array;
  readonly historyOf = new Map<number, History>();
  readonly vertexOf = new Map<History, number>();
  count = 0;
  /** How many arcs there would be if every turn were allowed. */
  turnCount = 0;
  private readonly historiesAt = new Map<number, History[]>();

  constructor(network: Network, edgeWeight: Float64Array, turns: JunctionTurns, { histories }: Bans) {
    this.junctionFirstVertex = new Uint32Array(network.junctionCount + 1);
    this.edgeEntryVertex = new Uint32Array(2 * network.edgeCount);
    this.arrival = new Int32Array(2 * network.edgeCount + histories.length);
    for (const history of histories) {
      if (edgeWeight[history.directedEdge] === Infinity) continue;
      const junction = network.destinationOf(history.directedEdge);
      this.historiesAt.set(junction, [...(this.historiesAt.get(junction) ?? []), history]);
    }
    this.numberAll(network, edgeWeight, turns);
  }

  private numberAll({ arrays, junctionCount }: Network, edgeWeight: Float64Array, turns: JunctionTurns): void {
    const { exits, junctionFirstExit } = arrays;
    const { arrival, edgeEntryVertex, junctionFirstVertex, historiesAt } = this;
    for (let junction = 0, at = 0; junction < junctionCount; junction++) {
      turns.moveTo(junction);
      const histories = historiesAt.get(junction);
      const isSplit = turns.dependsOnArrival || histories !== undefined;
      const first = this.count;
      const exitCount = junctionFirstExit[junction + 1] - at;
      if (!isSplit && turns.isUsed) arrival[this.count++] = ANY_ARRIVAL;
      for (const end = at + exitCount; at < end; at++) {
        const directedEdge = reverseOf(exits[at]);
        if (edgeWeight[directedEdge] === Infinity) continue;
        if (isSplit) arrival[this.count++] = directedEdge;
        edgeEntryVertex[directedEdge] = this.count - 1;
      }
      if (histories) this.numberHistories(histories);
      junctionFirstVertex[junction + 1] = this.count;
      this.turnCount += (this.count - first) * exitCount;
    }
  }

  private numberHistories(histories: History[]): void {
    for (const history of histories) {
      const vertex = history.length === 1 ? this.edgeEntryVertex[history.directedEdge] : this.count++;
      this.arrival[vertex] = history.directedEdge;
      this.vertexOf.set(history, vertex);
      this.historyOf.set(vertex, history);
    }
  }
}
