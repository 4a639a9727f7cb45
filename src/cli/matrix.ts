import { type Command, Option } from 'commander';
import { invalidInput, quote, RoutingError } from '../errors.ts';
import { refuseOverwrite } from '../node/files.ts';
import { readPoints } from '../node/read-points.ts';
import { MATRIX_ALGORITHMS } from '../services/matrix/cells.ts';
import type { MatrixOptions } from '../services/matrix/index.ts';
import { addClosureFlags, type ClosureFlags, closureFiles, closuresOf } from './closure-flags.ts';
import { type MapFlags, mapCommand, openMap } from './map.ts';
import { asGrid, asJson, asPairs, type NamedMatrix } from './matrix-output.ts';
import { note } from './output.ts';
import { parseNumber } from './parse.ts';
import { SNAP_FLAG, writePieces } from './points.ts';

interface MatrixFlags extends MapFlags, ClosureFlags, Pick<MatrixOptions, 'algorithm' | 'maxSnapMeters'> {
  points?: string;
  sources?: string;
  targets?: string;
  grid?: 'duration' | 'distance';
  json?: boolean;
  output?: string;
}

export function addMatrix(program: Command): void {
  const command = mapCommand(program, 'matrix')
    .description('durations and distances from many points to many, as CSV with a row for each pair')
    .addOption(
      new Option('--points <file>', 'CSV or GeoJSON points, from each to each').conflicts(['sources', 'targets']),
    )
    .option('--sources <file>', 'the points to start from')
    .option('--targets <file>', 'the points to end at (default: the sources)')
    .addOption(new Option('--algorithm <name>', 'the search (default: auto)').choices(MATRIX_ALGORITHMS))
    .option(...SNAP_FLAG, parseNumber)
    .addOption(
      new Option('--grid <what>', 'a row for each source and a column for each target')
        .choices(['duration', 'distance'])
        .conflicts('json'),
    )
    .option('--json', 'give JSON, as an output name that ends in .json does')
    .option('-o, --output <file>', 'write to a file');
  addClosureFlags(command).action(async (map: string, flags: MatrixFlags) => {
    const { output, algorithm, maxSnapMeters } = flags;
    const sourceFile = flags.points ?? flags.sources;
    if (sourceFile === undefined) throw invalidInput('Give --points <file>, or --sources <file> and --targets <file>.');
    refuseOverwrite(output, map, sourceFile, flags.targets, ...closureFiles(flags));
    const sources = await readPoints(sourceFile);
    const targets = flags.targets === undefined ? sources : await readPoints(flags.targets);
    const options = { ...closuresOf(flags), algorithm, maxSnapMeters, weights: false };
    const router = await openMap(map, flags);
    const [from, to] = [sources, targets].map((points) => points.map(({ position }) => position));
    const found = router.matrix(from, targets === sources ? from : to, options);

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
      sources: sources.map((point, i) => ({ ...point, waypoint: found.sources[i] })),
      targets: targets.map((point, i) => ({ ...point, waypoint: found.targets[i] })),
    };
    const gaps = found.durationSeconds.reduce((count, seconds) => count + +(seconds === Infinity), 0);
    if (gaps > 0) note(`Pairs without a route: ${gaps} of ${found.durationSeconds.length}`);
    await writePieces(output, formatted(matrix, flags));
  });
}

function formatted(matrix: NamedMatrix, { grid, json, output = '' }: MatrixFlags): Iterable<string> {
  if (grid) return asGrid(matrix, grid === 'duration' ? matrix.durationSeconds : matrix.distanceMeters);
  return json || /\.json$/i.test(output) ? asJson(matrix) : asPairs(matrix);
}
