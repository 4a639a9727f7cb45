import type { Command } from 'commander';
import { invalidInput, quote, RoutingError } from '../errors.ts';
import { boolean, choice, type OptionsOf } from '../options.ts';
import { MATRIX_OPTIONS } from '../services/matrix/index.ts';
import { addFlags, file } from './flags.ts';
import { mapCommand } from './map.ts';
import { asGrid, asJson, asPairs, type NamedMatrix } from './matrix-output.ts';
import { note, noteAll } from './output.ts';
import { addPointFlags, withId } from './points.ts';
import { formatOf, write } from './write.ts';

const FLAGS = {
  points: file('a file of points, from each to each', 'sources', 'targets'),
  sources: file('the points to start from'),
  targets: file('the points to end at (default: the sources)'),
  grid: choice(['duration', 'distance'])({
    help: 'a row for each source and a column for each target',
    argument: 'what',
    excludes: ['json'],
  }),
  json: boolean({ help: 'give JSON, as an output name that ends in .json does' }),
  output: file('write .csv or .json'),
};

export function addMatrix(program: Command): void {
  const base = mapCommand(
    program,
    'matrix',
    'durations and distances from many points to many, as CSV with a row for each pair',
  );
  const { command, open } = base;
  const [readFlags, readOptions] = [addFlags(command, FLAGS), addFlags(command, MATRIX_OPTIONS)];
  const readPoints = addPointFlags(base);
  command.action(async (map: string) => {
    const [flags, { options }] = [readFlags().settings, readOptions()];
    const sourceFile = flags.points ?? flags.sources;
    if (sourceFile === undefined) throw invalidInput('Give --points <file>, or --sources <file> and --targets <file>.');
    const format = formatOf(flags.output, flags.grid ? ['csv'] : flags.json ? ['json'] : ['csv', 'json']);
    const sources = (await readPoints(sourceFile)).points;
    const targets = flags.targets === undefined ? sources : (await readPoints(flags.targets)).points;
    const router = await open(map);
    const [from, to] = [sources, targets].map((points) => points.map(({ position }) => position));
    const found = router.matrix(from, targets === sources ? from : to, { ...options, weights: false });

    for (const { side, index, message } of found.unsnapped) {
      if (side === 'source') note(`${sourceFile}, id ${quote(sources[index].id)}: ${message}`);
      else if (targets !== sources) note(`${flags.targets}, id ${quote(targets[index].id)}: ${message}`);
    }
    if (!found.sources.some(Boolean) || !found.targets.some(Boolean)) {
      const file = found.sources.some(Boolean) ? flags.targets : sourceFile;
      throw new RoutingError('NoSegment', `No point of ${file} has a road near it.`);
    }
    const matrix: NamedMatrix = {
      ...found,
      notices: found.notices.map((notice) => withId(notice.side === 'target' ? targets : sources, notice)),
      sources: sources.map((point, i) => ({ ...point, waypoint: found.sources[i] })),
      targets: targets.map((point, i) => ({ ...point, waypoint: found.targets[i] })),
    };
    noteAll(matrix.notices);
    const gaps = found.durationSeconds.reduce((count, seconds) => count + +(seconds === Infinity), 0);
    if (gaps > 0) note(`Pairs without a route: ${gaps} of ${found.durationSeconds.length}`);
    await write(flags.output, format === 'json' ? asJson(matrix) : asCsv(matrix, flags));
  });
}

function asCsv(matrix: NamedMatrix, { grid }: OptionsOf<typeof FLAGS>): Iterable<string> {
  return grid ? asGrid(matrix, grid === 'duration' ? matrix.durationSeconds : matrix.distanceMeters) : asPairs(matrix);
}
