import type { Network } from '../network/network.ts';
import { restrictionKind } from './access.ts';
import type { Vehicle } from './vehicles.ts';

/** The last edges travelled, as far back as they begin a banned sequence. */
export interface History {
  /** The last directed edge. */
  directedEdge: number;
  length: number;
  isBanned: boolean;
  next: Map<number, History>;
  /** The longest shorter history that this one ends with. Following it keeps overlapping bans in force. */
  suffix: History | undefined;
}

/** Every banned sequence of directed edges, as a trie with suffix links. */
export class Bans {
  /** The histories that a traveller can be in, shortest first. */
  readonly histories: History[] = [];
  /** Restrictions that demand a turn which the vehicle cannot make. */
  impossibleCount = 0;
  private readonly root: History = { directedEdge: -1, length: 0, isBanned: false, next: new Map(), suffix: undefined };

  constructor(network: Network, vehicle: Vehicle, isOpen: (directedEdge: number) => boolean) {
    for (let index = 0; vehicle.obeysRestrictions && index < network.restrictions.length; index++) {
      const { tags, path, exits } = network.restrictions.parse(index);
      const kind = restrictionKind(vehicle, tags);
      if (kind === undefined || !isOpen(path[0])) continue;
      if (!path.every(isOpen) || !exits.some(isOpen)) {
        if (kind === 'only') this.impossibleCount++;
        continue;
      }
      let history = this.root;
      path.forEach((directedEdge, step) => {
        history = this.extend(history, directedEdge);
        const named = step === path.length - 1 ? exits : [path[step + 1]];
        for (const exit of network.exitsOf(network.destinationOf(directedEdge))) {
          const isBanned = kind === 'only' ? !named.includes(exit) : named === exits && exits.includes(exit);
          if (isBanned) this.extend(history, exit).isBanned = true;
        }
      });
    }
    this.linkSuffixes();
  }

  /** The history after travelling `directedEdge`; undefined if no ban begins with what was travelled. */
  after(history: History | undefined, directedEdge: number): History | undefined {
    for (let at: History | undefined = history ?? this.root; at; at = at.suffix) {
      const next = at.next.get(directedEdge);
      if (next) return next;
    }
    return undefined;
  }

  private extend(history: History, directedEdge: number): History {
    const next = history.next.get(directedEdge) ?? {
      directedEdge,
      length: history.length + 1,
      isBanned: false,
      next: new Map(),
      suffix: this.root,
    };
    history.next.set(directedEdge, next);
    return next;
  }

  private linkSuffixes(): void {
    const { histories } = this;
    for (const history of this.root.next.values()) histories.push(history);
    for (const history of histories) {
      for (const next of history.next.values()) {
        next.suffix = this.after(history.suffix, next.directedEdge) ?? this.root;
        next.isBanned ||= next.suffix.isBanned;
        if (!next.isBanned) histories.push(next);
      }
    }
  }
}
