// Which vertices of a file's lines are one node. Each function returns the node of every vertex, and a node is
// numbered as the first of its vertices.
import { bearing, haversineMeters, turnAngle } from '../../geo/sphere.ts';
import { mayEndOn } from '../../network/contacts.ts';
import { lineStart, nodePosition, rootOf } from '../../network/lines.ts';
import { mixed, PairIndex } from '../../network/pair-index.ts';

/** Lines whose vertices are still their own. */
export interface Drawing {
  coordinates: Float64Array;
  lineEnd: Uint32Array;
  /** The lines that are roads; the others join nothing. */
  lines: Uint32Array;
}

/** Identical vertices are one node. */
export function nodesByPlace({ coordinates: xy, lineEnd, lines }: Drawing): Uint32Array {
  const nodes = new Uint32Array(xy.length / 2);
  // A PairIndex would copy every coordinate; this table holds only a vertex's number plus one.
  const slots = new Uint32Array(2 ** Math.ceil(Math.log2(1.5 * nodes.length + 1)));
  const words = new Int32Array(xy.buffer, xy.byteOffset, 2 * xy.length);
  for (let i = 0, { length } = lines; i < length; i++) {
    const line = lines[i];
    findNodes(xy, words, slots, nodes, line === 0 ? 0 : lineEnd[line - 1], lineEnd[line]);
  }
  return nodes;
}

/** `words` is a view of `xy`. */
function findNodes(
  xy: Float64Array,
  words: Int32Array,
  slots: Uint32Array,
  nodes: Uint32Array,
  start: number,
  end: number,
): void {
  const mask = slots.length - 1;
  for (let vertex = start; vertex < end; vertex++) {
    let hash = 0;
    // Shifting out a high word's sign makes -0 hash as 0.
    for (let at = 4 * vertex; at < 4 * vertex + 4; at++) hash = mixed(hash, words[at] << (at & 1));
    let slot = hash & mask;
    let node = slots[slot] - 1;
    while (node >= 0 && (xy[2 * node] !== xy[2 * vertex] || xy[2 * node + 1] !== xy[2 * vertex + 1])) {
      slot = (slot + 1) & mask;
      node = slots[slot] - 1;
    }
    if (node < 0) slots[slot] = vertex + 1;
    nodes[vertex] = node < 0 ? vertex : node;
  }
}

function forEachVertex(drawing: Drawing, visit: (vertex: number, line: number, inward: number) => void): void {
  for (const line of drawing.lines) {
    const [first, last] = [lineStart(drawing, line), drawing.lineEnd[line] - 1];
    for (let vertex = first; vertex <= last; vertex++)
      visit(vertex, line, vertex === first ? 1 : vertex === last ? -1 : 0);
  }
}

/** What the lines of one level do at one place. */
interface Deck {
  level: number;
  vertices: number[];
  hasMiddle: boolean;
  /** The directions in which the lines that end here leave. */
  bearings: number[];
}

/** Two lines that leave a place at more than this angle are one road that goes on. */
const GOES_ON_DEGREES = 120;
/** More levels or line ends than this at one place are not told apart. */
const MAX_COMPARED = 32;

/** Identical vertices are one node, unless one line passes over or under the other there. */
export function nodesByLevel(drawing: Drawing, levelOf: (line: number) => number): Uint32Array {
  const nodes = nodesByPlace(drawing);
  if (drawing.lines.every((line) => levelOf(line) === 0)) return nodes;
  const [GROUND, OFF_GROUND, MIXED] = [1, 2, 3];
  const seen = new Uint8Array(nodes.length);
  forEachVertex(drawing, (vertex, line) => {
    const node = nodes[vertex];
    seen[node] |= levelOf(line) === 0 ? GROUND : node === vertex ? OFF_GROUND : MIXED;
  });
  const places = new Map<number, Deck[]>();
  forEachVertex(drawing, (vertex, line, inward) => {
    if (seen[nodes[vertex]] !== MIXED) return;
    const decks = places.get(nodes[vertex]) ?? [];
    places.set(nodes[vertex], decks);
    const level = levelOf(line);
    let deck = decks.find((other) => other.level === level) ?? decks[MAX_COMPARED];
    if (!deck) {
      deck = { level, vertices: [], hasMiddle: false, bearings: [] };
      decks.push(deck);
    }
    deck.vertices.push(vertex);
    if (inward === 0) deck.hasMiddle = true;
    else if (deck.bearings.length < MAX_COMPARED && vertex + inward < nodes.length) {
      const { coordinates } = drawing;
      deck.bearings.push(bearing(...nodePosition(coordinates, vertex), ...nodePosition(coordinates, vertex + inward)));
    }
  });
  for (const decks of places.values()) {
    // A deck that goes on keeps to itself; one that ends here joins the nearest level that it can.
    const hosts = decks.filter(goesOn);
    for (const deck of decks) {
      const reachable = hosts.filter((host) => host === deck || !host.hasMiddle || mayEndOn(deck.level, host.level));
      const [host = deck] = reachable.sort((a, b) => Math.abs(a.level - deck.level) - Math.abs(b.level - deck.level));
      if (!hosts.includes(host)) hosts.push(host);
      for (const vertex of deck.vertices) nodes[vertex] = host.vertices[0];
    }
  }
  return nodes;
}

function goesOn({ hasMiddle, bearings }: Deck): boolean {
  return hasMiddle || bearings.some((a) => bearings.some((b) => Math.abs(turnAngle(a, b)) > GOES_ON_DEGREES));
}

/** Identical vertices are one node where their levels agree. `levelAt` takes 1 for a line's start and -1 for its end. */
export function nodesByEndLevel(
  drawing: Drawing,
  levelAt: (line: number, inward: number) => number,
  nodeLevels: Map<number, number>,
): Uint32Array {
  const nodes = nodesByPlace(drawing);
  const decks = new PairIndex();
  const deckNodes = new Uint32Array(nodes.length);
  forEachVertex(drawing, (vertex, line, inward) => {
    const level = levelAt(line, inward);
    const known = decks.size;
    const deck = decks.intern(nodes[vertex], level);
    if (deck === known) deckNodes[deck] = vertex;
    nodes[vertex] = deckNodes[deck];
    if (level !== 0) nodeLevels.set(nodes[vertex], level);
  });
  return nodes;
}

/** Ends farther apart than this keep a junction's id only because their lines were clipped. */
const MAX_ID_METERS = 25;
const MAX_ENDS_KEPT = 16;

/**
 * Lines meet only at their ends, and only where they name the same junction. Files differ on which id goes with which
 * end, so the nearest ends are taken. A line without ids meets whatever ends where it does.
 */
export function nodesByEndId(drawing: Drawing, idsOf: (line: number) => readonly string[] | undefined): Uint32Array {
  const { coordinates, lineEnd, lines } = drawing;
  const places = nodesByPlace(drawing);
  const parent = places.map((_, vertex) => vertex);
  const merge = (a: number, b: number): void => {
    parent[rootOf(parent, a)] = rootOf(parent, b);
  };
  const endsById = new Map<string, number[]>();
  const openEnds = new Map<number, number>();
  for (const line of lines) {
    const ends = [lineStart(drawing, line), lineEnd[line] - 1];
    const ids = idsOf(line);
    if (!ids) for (const end of ends) openEnds.set(places[end], end);
    let free = ends;
    for (const id of ids ?? []) {
      const others = endsById.get(id) ?? [];
      let best = { meters: MAX_ID_METERS, end: -1, other: -1 };
      for (const end of free) {
        for (const other of others) {
          const meters = haversineMeters(...nodePosition(coordinates, end), ...nodePosition(coordinates, other));
          if (meters < best.meters && other !== end) best = { meters, end, other };
        }
      }
      if (best.end >= 0) merge(best.end, best.other);
      free = free.filter((end) => end !== best.end);
      if (others.length < MAX_ENDS_KEPT) endsById.set(id, others.concat(ends));
    }
  }
  forEachVertex(drawing, (vertex, _, inward) => {
    const open = inward === 0 ? undefined : openEnds.get(places[vertex]);
    if (open !== undefined) merge(vertex, open);
  });
  return parent.map((_, vertex) => rootOf(parent, vertex));
}
