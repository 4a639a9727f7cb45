import type { Network } from '../../network/network.ts';
import type { Tags } from '../../network/tags.ts';
import type { Setting } from '../conditions/condition.ts';
import { ConditionalTags, type Judge, undated } from '../conditions/conditional-tags.ts';
import type { EdgeCosts } from '../edge-costs.ts';
import { DatedBy } from '../road-graph.ts';
import type { Vehicle } from '../vehicles.ts';
import { restrictionFor } from './access.ts';
import type { OddValues } from './odd-values.ts';
import { FREE_PASSAGE, flagsOf, type Passage } from './passage.ts';
import { exitsMeant } from './restriction-exits.ts';
import { statementsOf } from './statements.ts';

/** All that a turn restriction asks of the vehicle at one time or another. */
export function restrictionValuesOf(tags: Tags, setting: Setting): string[] {
  const forms = ConditionalTags.of(tags, setting)?.forms ?? [tags];
  return [...new Set(forms.flatMap((form) => restrictionFor(setting.vehicle, form) ?? []))];
}

/** Judges the turns that one of those values bans. */
export function turnJudge(vehicle: Vehicle, value: string): Judge<Passage> {
  return (tags) => (restrictionFor(vehicle, tags) === value ? undefined : FREE_PASSAGE);
}

/** The last edges travelled, as far back as they begin a banned sequence. */
export interface History {
  /** The last directed edge. */
  directedEdge: number;
  length: number;
  isBanned: boolean;
  /** What its last turn pays, as edge flags, for bans that hold only at times or for some. */
  penalties: number;
  /** A `DatedBy` and an index for each ban of that turn which depends on the day. */
  datedBans: Array<[cause: number, index: number]>;
  next: Map<number, History>;
  /** The longest shorter history that this one ends with. Following it keeps overlapping bans in force. */
  suffix: History | undefined;
}

function emptyHistory(directedEdge: number, length: number, suffix: History | undefined): History {
  return { directedEdge, length, isBanned: false, penalties: 0, datedBans: [], next: new Map(), suffix };
}

/** Every banned sequence of directed edges, as a trie with suffix links. */
export class Bans {
  /** The histories that a traveller can be in, shortest first. */
  readonly histories: History[] = [];
  /** Restrictions that demand a turn which the vehicle cannot make. */
  impossibleCount = 0;
  private readonly root = emptyHistory(-1, 0, undefined);

  constructor(network: Network, setting: Setting, costs: EdgeCosts, oddValues: OddValues) {
    const { vehicle } = setting;
    const isOpen = (directedEdge: number): boolean => costs.edgeWeight[directedEdge] < Infinity;
    for (let index = 0; vehicle.obeysRestrictions && index < network.restrictions.length; index++) {
      const restriction = network.restrictions.parse(index);
      const { tags, path } = restriction;
      if (!isOpen(path[0])) continue;
      oddValues.check(tags, statementsOf(vehicle.modes, tags), ConditionalTags.of(tags, setting));
      restrictionValuesOf(tags, setting).forEach((value, number) => {
        const exits = exitsMeant(network, costs, restriction, value);
        const isOnly = value.startsWith('only_');
        if (!path.every(isOpen) || !exits.some(isOpen)) {
          if (isOnly && exits.length > 0) this.impossibleCount++;
          return;
        }
        const { passage, isDated } = undated(tags, setting, turnJudge(vehicle, value));
        for (const history of this.breaches(network, path, exits, isOnly)) {
          if (passage) history.penalties |= flagsOf(passage);
          else history.isBanned = true;
          if (isDated) history.datedBans.push([DatedBy.restriction + number, index]);
        }
      });
    }
    this.linkSuffixes();
  }

  /** The histories that break a restriction. */
  private breaches(network: Network, path: number[], exits: number[], isOnly: boolean): History[] {
    const breaches: History[] = [];
    let history = this.root;
    path.forEach((directedEdge, step) => {
      history = this.extend(history, directedEdge);
      const named = step === path.length - 1 ? exits : [path[step + 1]];
      for (const exit of network.exitsOf(network.destinationOf(directedEdge))) {
        if (isOnly ? !named.includes(exit) : named === exits && exits.includes(exit))
          breaches.push(this.extend(history, exit));
      }
    });
    return breaches;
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
    const next = history.next.get(directedEdge) ?? emptyHistory(directedEdge, history.length + 1, this.root);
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
        next.penalties |= next.suffix.penalties;
        next.datedBans.push(...next.suffix.datedBans);
        if (!next.isBanned) histories.push(next);
      }
    }
  }
}
