import type { Command } from 'commander';
import { invalidInput, quote, RoutingError } from '../errors.ts';
import { readPoints } from '../node/read-points.ts';
import { boolean, choice, type OptionsOf } from '../options.ts';
import { MATRIX_OPTIONS } from '../services/matrix/index.ts';
import { addFlags, file } from './flags.ts';
import { mapCommand } from './map.ts';
import { asGrid, asJson, asPairs, type NamedMatrix } from './matrix-output.ts';
import { note, noteAll } from './output.ts';
import { withId, writePieces } from './points.ts';

const FLAGS = {
  points: file('CSV or GeoJSON points, from each to each', 'sources', 'targets'),
  sources: file('the points to start from'),
  targets: file('the points to end at (default: the sources)'),
  grid: choice(['duration', 'distance'])({
    help: 'a row for each source and a column for each target',
    argument: 'what',
    excludes: ['json'],
  }),
  json: boolean({ help: 'give JSON, as an output name that ends in .json does' }),
  output: file('write to a file'),
};

export function addMatrix(program: Command): void {
  const { command, open } = mapCommand(
    program,
    'matrix',
    'durations and distances from many points to many, as CSV with a row for each pair',
  );
  const [readFlags, readOptions] = [addFlags(command, FLAGS), addFlags(command, MATRIX_OPTIONS)];
  command.action(async (map: string) => {
    const [flags, { options }] = [readFlags().settings, readOptions()];
    const sourceFile = flags.points ?? flags.sources;
    if (sourceFile === undefined) throw invalidInput('Give --points <file>, or --sources <file> and --targets <file>.');
    const sources = await readPoints(sourceFile);
    const targets = flags.targets === undefined ? sources : await readPoints(flags.targets);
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
    await writePieces(flags.output, formatted(matrix, flags));
  });
}

function formatted(matrix: NamedMatrix, { grid, json, output = '' }: OptionsOf<typeof FLAGS>): Iterable<string> {
  if (grid) return asGrid(matrix, grid === 'duration' ? matrix.durationSeconds : matrix.distanceMeters);
  return json || /\.json$/i.test(output) ? asJson(matrix) : asPairs(matrix);
}
