// Judges car routes from raw OSM data. It reads the file with another parser and shares no code with wayloom.
import { createOSMStream } from 'osm-pbf-parser-node';

const CAR_KEYS = ['motorcar', 'motor_vehicle', 'vehicle'];
const PASSABLE =
  'cattle_grid border_control toll_booth sally_port entrance arch no height_restrictor gate lift_gate'.split(' ');
const isSame = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) < 1e-9;

function isOneWayAgainst({ tags }, step) {
  const oneway = CAR_KEYS.map((key) => tags[`oneway:${key}`]).find(Boolean) ?? tags.oneway;
  if (oneway === '-1') return step > 0;
  const isImplied =
    oneway !== 'no' && (tags.highway === 'motorway' || ['roundabout', 'circular'].includes(tags.junction));
  return oneway === 'reversible' || (step < 0 && (isImplied || ['yes', '1', 'true'].includes(oneway)));
}

function blocksCars({ tags = {} }) {
  const access = [...CAR_KEYS, 'access'].map((key) => tags[key]).find(Boolean);
  if (access) return access === 'no';
  const isLowKerb =
    tags.barrier === 'kerb' && (tags.highway === 'crossing' || ['lowered', 'flush'].includes(tags.kerb));
  return Boolean(tags.barrier) && !PASSABLE.includes(tags.barrier) && tags.bollard !== 'rising' && !isLowKerb;
}

export async function trafficWarden(path) {
  const [nodes, ways, restrictions] = [new Map(), new Map(), []];
  for await (const item of createOSMStream(path)) {
    if (item.type === 'node') nodes.set(item.id, item);
    else if (item.type === 'way' && item.tags) ways.set(item.id, item);
    else if (item.tags?.type === 'restriction') restrictions.push(item);
  }
  const positionOf = (id) => [nodes.get(id).lon, nodes.get(id).lat];
  const rules = restrictions.flatMap(({ id, tags, members }) => {
    const value = CAR_KEYS.map((key) => tags[`restriction:${key}`]).find(Boolean) ?? tags.restriction ?? '';
    const isExcepted = (tags.except ?? '').split(';').some((mode) => CAR_KEYS.includes(mode.trim()));
    const [from, via, to] = ['from', 'via', 'to'].map((role) => members.filter((member) => member.role === role));
    const isWhole =
      from.length === 1 &&
      to.length === 1 &&
      (via.length === 1 || (via.length > 1 && via.every(({ type }) => type === 'way'))) &&
      [...from, ...to].every(({ type }) => type === 'way') &&
      [...from, ...via, ...to].every(({ type, ref }) => (type === 'node' ? nodes : ways).has(ref));
    if (!/^(no|only)_/.test(value) || value.endsWith('_on_red') || isExcepted || !isWhole) return [];
    const viaNode = via[0].type === 'node' ? via[0].ref : undefined;
    const chain = [...from, ...(viaNode === undefined ? via : []), ...to].map(({ ref }) => ref);
    // Where each way of the chain hands over to the next.
    const joints = chain
      .slice(1)
      .map((way, i) =>
        ways.get(way).refs.find((node) => (viaNode ?? node) === node && ways.get(chain[i]).refs.includes(node)),
      );
    if (joints.includes(undefined)) return [];
    const demanded = ways.get(chain.at(-1));
    const at = demanded.refs.indexOf(joints.at(-1));
    const isEnterable = [1, -1].some((step) => demanded.refs[at + step] && !isOneWayAgainst(demanded, step));
    const isClosed =
      /^(construction|footway|pedestrian|cycleway)$/.test(demanded.tags.highway) ||
      [...CAR_KEYS, 'access'].map((key) => demanded.tags[key]).find(Boolean) === 'no';
    const isOnly = value.startsWith('only');
    return isOnly && (!isEnterable || isClosed)
      ? []
      : [{ id, isOnly, chain, joints, isUTurn: value.endsWith('u_turn') }];
  });
  const rulesFrom = new Map();
  for (const rule of rules) rulesFrom.set(rule.chain[0], [...(rulesFrom.get(rule.chain[0]) ?? []), rule]);

  function allMovesOn(id) {
    const way = ways.get(id);
    way.moves ??= way.refs
      .flatMap((tail, at) => [1, -1].map((step) => ({ way: id, tail, head: way.refs[at + step], step })))
      .filter(({ tail, head }) => nodes.has(tail) && nodes.has(head))
      .map((move) => ({ a: positionOf(move.tail), b: positionOf(move.head), ...move }));
    return way.moves;
  }

  /** The route as moves from one node of a way to the next. Its first and last move may be partial. */
  function movesOf({ geometry: { coordinates }, properties: { sourceIds } }) {
    const isBetween = (point, a, b) => {
      const length = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);
      return length(a, point) + length(point, b) - length(a, b) < 3e-8;
    };
    const movesOn = (id, i) =>
      allMovesOn(id).filter(({ a, b }) => {
        const leaves = i === 0 ? isBetween(coordinates[0], a, b) : isSame(a, coordinates[i]);
        const isLast = i === coordinates.length - 2;
        return leaves && (isLast ? isBetween(coordinates[i + 1], coordinates[i], b) : isSame(b, coordinates[i + 1]));
      });
    let index = 0;
    return coordinates.slice(1).map((_, i) => {
      let moves = movesOn(sourceIds[index], i);
      if (moves.length === 0 && index + 1 < sourceIds.length) moves = movesOn(sourceIds[++index], i);
      if (moves.length === 0) throw new Error(`The line leaves its ways at ${coordinates[i]}.`);
      return moves.find(({ way, step }) => !isOneWayAgainst(ways.get(way), step)) ?? moves[0];
    });
  }

  function breaks({ isOnly, chain, joints, isUTurn }, moves, start) {
    if (moves[start].head !== joints[0]) return false;
    for (let link = 1, at = start + 1; at < moves.length; link++) {
      const turnsBack = moves[at].head === moves[at - 1].tail;
      const isNamed = moves[at].way === chain[link] && (chain[link] !== chain[link - 1] || turnsBack === isUTurn);
      if (!isNamed || link === chain.length - 1) return isOnly ? !isNamed : isNamed;
      while (at < moves.length && moves[at].way === chain[link] && moves[at].head !== joints[link]) at++;
      if (at < moves.length && moves[at].way !== chain[link]) return isOnly;
      at++;
    }
    return false;
  }

  return {
    /** The middle of a segment of each way that some restriction names. */
    restrictedPoints: rules
      .flatMap(({ chain }) => chain)
      .map((id) => {
        const [a, b] = ways
          .get(id)
          .refs.filter((node) => nodes.has(node))
          .map(positionOf);
        return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
      }),
    offencesOf(route) {
      if (route.properties.distanceMeters === 0) return [];
      const moves = movesOf(route);
      return moves.flatMap(({ way, tail, head, step }, i) => [
        ...(isOneWayAgainst(ways.get(way), step) ? [`wrong way on ${way}`] : []),
        ...(i + 1 < moves.length && moves[i + 1].head !== tail && blocksCars(nodes.get(head))
          ? [`barrier ${head}`]
          : []),
        ...(rulesFrom.get(way) ?? []).filter((rule) => breaks(rule, moves, i)).map(({ id }) => `restriction ${id}`),
      ]);
    },
  };
}
