// `npm run bench -- genetic [map ...] [--pairs 200] [--seeds 3] [--preset name]`: the path GA against plain A*.
// A map is a name below or a file. Every seed meets the same pairs.
import { parseArgs } from 'node:util';
import { open, SAMPLE_MAP } from 'wayloom/node';
import { formatTable } from '../../src/report/text.ts';
import { finderOf } from '../../src/services/compare/algorithms.ts';
import { gapPercent, randomTrials, runTrial } from '../../src/services/compare/trial.ts';
import { dataFile } from '../../test/helpers/maps.ts';

const MAPS = {
  liechtenstein: [dataFile('osm/liechtenstein.osm.pbf'), 'default'],
  baltimore: [dataFile('osm/baltimore.osm.pbf'), 'default'],
  malta: [dataFile('osm/malta.osm.pbf'), 'default'],
  sample: [SAMPLE_MAP, 'default'],
  porto: [dataFile('osm/porto.osm.pbf'), 'thorough'],
  'new-york': [dataFile('dimacs/ny.gr.gz'), 'thorough'],
};
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    pairs: { type: 'string', default: '200' },
    seeds: { type: 'string', default: '3' },
    preset: { type: 'string' },
  },
});
const mean = (runs, figureOf) => runs.reduce((sum, run) => sum + figureOf(run), 0) / runs.length;

function run(queryGraph, trial, finder) {
  const started = performance.now();
  const { cost } = runTrial(queryGraph, trial, finder);
  return { ms: performance.now() - started, gap: gapPercent(trial, cost), work: finder.work };
}

const table = [['Map', 'Preset', 'Exact', 'Mean gap', 'Work / A*', 'GA (ms)', 'A* (ms)', 'Time / A*']];
for (const name of positionals.length > 0 ? positionals : Object.keys(MAPS)) {
  const [path, usualPreset] = MAPS[name] ?? [name, 'default'];
  const preset = values.preset ?? usualPreset;
  const queryGraph = (await open(path, { profile: 'car' })).queryGraphFor({});
  const trials = randomTrials(queryGraph, Number(values.pairs), 1);
  const genetic = (seed) => ({
    algorithm: 'genetic',
    work: 0,
    find(sources, targets) {
      const found = queryGraph.engine.evolution.run(sources, targets, { preset, seed });
      this.work += queryGraph.engine.evolution.expandedCount;
      return found;
    },
  });
  // A* is timed warm, in its best of three rounds.
  const astar = () => finderOf(queryGraph, { algorithm: 'astar', options: {} });
  const rounds = [1, 2, 3].map(() => trials.map((trial) => run(queryGraph, trial, astar())));
  const astarMs = Math.min(...rounds.map((round) => mean(round, ({ ms }) => ms)));
  run(queryGraph, trials[0], genetic(0));
  const seeds = Array.from({ length: Number(values.seeds) }, (_, i) => i + 1);
  const runs = seeds.flatMap((seed) => trials.map((trial) => run(queryGraph, trial, genetic(seed))));
  const geneticMs = mean(runs, ({ ms }) => ms);
  table.push([
    name,
    preset,
    `${mean(runs, ({ gap }) => (gap === 0 ? 100 : 0)).toFixed(1)}%`,
    `${mean(runs, ({ gap }) => gap).toFixed(3)}%`,
    (mean(runs, ({ work }) => work) / mean(rounds[0], ({ work }) => work)).toFixed(0),
    geneticMs.toFixed(0),
    astarMs.toFixed(2),
    (geneticMs / astarMs).toFixed(0),
  ]);
  console.error(`Done: ${name}`);
}
console.log(formatTable(table));
