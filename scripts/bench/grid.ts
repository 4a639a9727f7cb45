// `npm run bench -- grid [random] [maps] [evolve]`: Grid beside the npm packages pathfinding, easystarjs and
// l1-path-finder, and its genetic algorithms beside A*.
// Only queries are timed: not the copy of its grid that pathfinding needs for each, nor anyone's set-up.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import EasyStar from 'easystarjs';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import PF from 'pathfinding';
import { Grid, parseScenarios, RoutingError } from 'wayloom';
import { formatTable } from '../../src/report/text.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grids: { type: 'string', default: '5' }, queries: { type: 'string', default: '20' } },
});
const [FROM, TO] = [
  [100, 100],
  [1000, 300],
];

function timed(action) {
  const started = performance.now();
  const result = action();
  return { ms: performance.now() - started, result };
}

function unlessNoRoute(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof RoutingError && error.code === 'NoRoute') return undefined;
    throw error;
  }
}

const costOrInfinity = (grid, from, to, options) =>
  unlessNoRoute(() => grid.route(from, to, options))?.cost ?? Infinity;

const matrixOf = (grid) =>
  Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => +(grid.costAt([x, y]) === Infinity)),
  );

// Each algorithm sets itself up for a grid and returns a function that times one query and gives its cost.
const wayloom = (options) => (grid) => (from, to) => timed(() => costOrInfinity(grid, from, to, options));

const pathfinding = (finder) => (grid) => {
  const nodes = new PF.Grid(matrixOf(grid));
  return (from, to) => {
    const copy = nodes.clone();
    const { ms, result } = timed(() => finder.findPath(...from, ...to, copy));
    return { ms, result: result.length > 0 ? PF.Util.pathLength(result) : Infinity };
  };
};

function easystar(grid) {
  const finder = new EasyStar.js();
  finder.setGrid(matrixOf(grid));
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  return (from, to) =>
    timed(() => {
      let cost: number;
      finder.findPath(...from, ...to, (path) => {
        cost = path ? path.length - 1 : Infinity;
      });
      finder.calculate();
      return cost;
    });
}

function l1PathFinder(grid) {
  const planner = createPlanner(ndarray(matrixOf(grid).flat(), [grid.height, grid.width]).transpose(1, 0));
  return (from, to) => timed(() => planner.search(...from, ...to, []));
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const geometricMean = (numbers) => Math.exp(mean(numbers.map(Math.log)));

/** The mean time of a query in the median pass. There are passes for half a second, and at least `leastPasses`. */
function measure(query, pairs, leastPasses) {
  const passes = [];
  for (const started = performance.now(); passes.length < leastPasses || performance.now() - started < 500; ) {
    passes.push(pairs.map(({ from, to }) => query(from, to)));
  }
  const times = passes.map((pass) => mean(pass.map(({ ms }) => ms))).sort((a, b) => a - b);
  const wrong = passes[0].filter(({ result }, i) => Math.abs(result - pairs[i].length) > 0.01).length;
  return { ms: times[(times.length - 1) >> 1], wrong };
}

/** Prints each algorithm's ms a query on each case, and how many times as fast as it the first one is. */
function race(title, setups, cases, leastPasses) {
  const results = Object.values(setups).map((setUp) =>
    cases.map(({ grid, pairs }) => measure(setUp(grid), pairs, leastPasses)),
  );
  const row = (name, figure) => [name, ...results.map(figure)];
  const speedUp = (column) => geometricMean(column.map(({ ms }, i) => ms / results[0][i].ms));
  const rows = [
    ['ms a query', ...Object.keys(setups)],
    ...cases.map(({ name }, i) => row(name, (column) => column[i].ms.toPrecision(3))),
    row('ratio, geometric mean', (column) => speedUp(column).toFixed(1)),
    row('wrong lengths', (column) => String(column.reduce((sum, { wrong }) => sum + wrong, 0))),
  ];
  console.log(`${title}\n${formatTable(rows)}\n`);
}

/** The grids of the first seeds on which the two ends are connected, or are not. */
function randomCases(blocked, isConnected, count) {
  const cases = [];
  for (let seed = 1; cases.length < count; seed++) {
    const grid = Grid.random({ width: 1366, height: 768, blocked, seed, keepFree: [FROM, TO] });
    const length = costOrInfinity(grid, FROM, TO, { heuristicWeight: 0 });
    if (length < Infinity === isConnected)
      cases.push({ name: `seed ${seed}`, grid, pairs: [{ from: FROM, to: TO, length }] });
  }
  return cases;
}

function movingAiCases(queries) {
  if (!process.env.WAYLOOM_DATA) throw new Error('Set WAYLOOM_DATA to the folder of real maps.');
  const folder = join(process.env.WAYLOOM_DATA, 'grid');
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.map'))
    .map((name) => {
      const all = parseScenarios(read(`${name}.scen`));
      const pairs = Array.from({ length: queries }, (_, i) => all[Math.floor(((i + 0.5) * all.length) / queries)]);
      return { name, grid: Grid.parse(read(name)), pairs };
    });
}

/** How near to A* each genetic algorithm comes, with diagonals. */
function compareEvolution(cases) {
  const rows = cases.flatMap(({ name, grid, pairs }) =>
    ['columns', 'paths'].map((method) => {
      const runs = pairs.map(({ from, to }) =>
        timed(() => unlessNoRoute(() => grid.evolve(from, to, { method, diagonals: true }))),
      );
      const gaps = runs.filter(({ result }) => result).map(({ result }) => result.gap);
      const figures = [gaps.length, gaps.filter((gap) => gap === 0).length, `${(100 * mean(gaps)).toFixed(2)}%`];
      return [name, method, ...figures.map(String), mean(runs.map(({ ms }) => ms)).toFixed(0)];
    }),
  );
  console.log(
    formatTable([[`of ${cases[0].pairs.length} pairs`, 'method', 'routed', 'optimal', 'mean gap', 'ms'], ...rows]),
  );
}

/** Ground of cost 4, crossed every 25 cells by a highway of cost 1. */
function highwayCase(queries) {
  const rows = Array.from({ length: 100 }, (_, y) => Array.from({ length: 200 }, (_, x) => (x % 25 && y % 25 ? 4 : 1)));
  const pairs = Array.from({ length: queries }, (_, i) => ({
    from: [3, (7 + 37 * i) % 100],
    to: [196, (40 + 53 * i) % 100],
  }));
  return { name: 'highways', grid: Grid.fromArray(rows, { numbersAreCosts: true }), pairs };
}

const wants = (part) => positionals.length === 0 || positionals.includes(part);
if (wants('random')) {
  const peers = { wayloom: wayloom({}), 'pathfinding A*': pathfinding(new PF.AStarFinder()), easystarjs: easystar };
  const cases = randomCases(1 / 3, true, Number(values.grids));
  race('1366 × 768, a third blocked, 4 neighbours', { ...peers, 'l1-path-finder': l1PathFinder }, cases, 3);
  race('Two thirds blocked: no route', peers, randomCases(2 / 3, false, 1), 3);
}
if (wants('maps')) {
  const jumpPoints = new PF.JumpPointFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const setups = { wayloom: wayloom({ diagonals: true }), 'pathfinding JPS': pathfinding(jumpPoints) };
  race('Moving AI maps, 8 neighbours', setups, movingAiCases(Number(values.queries)), 1);
}
if (wants('evolve')) {
  const queries = Number(values.queries);
  compareEvolution([highwayCase(queries), ...movingAiCases(queries).filter(({ name }) => name.startsWith('berlin'))]);
}
