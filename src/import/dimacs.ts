import { NumberList } from '../arrays.ts';
import { invalidInput, quote } from '../errors.ts';
import type { NetworkBuilder } from '../network/builder.ts';
import { IndexList } from '../network/index-list.ts';
import { PairIndex } from '../network/pair-index.ts';
import { type Chunks, MAX_FEATURE_BYTES, textOf, tooLarge } from './bytes.ts';
import { inStrokes } from './strokes.ts';

const MICRODEGREES = 1e6;

/** Reads a DIMACS shortest-path graph (`.gr`) with its coordinates (`.co`). Arcs stay directed and unmerged. */
export async function readDimacs(graph: Chunks, coordinates: Chunks, builder: NetworkBuilder): Promise<void> {
  const vertices = new PairIndex();
  const nodes = new IndexList();
  await readRecords(coordinates, 'v', builder, (vertex, x, y) => {
    if (Math.abs(x) > 360 * MICRODEGREES || Math.abs(y) > 90 * MICRODEGREES) return false;
    if (!Number.isInteger(vertex) || vertices.intern(vertex, 0) < nodes.length) return false;
    nodes.push(builder.addNode(x / MICRODEGREES, y / MICRODEGREES));
    return true;
  });
  const tagSet = builder.roads.tagSet({ highway: 'unclassified', oneway: 'yes' });
  const [tails, heads, weights] = [new IndexList(), new IndexList(), new NumberList()];
  await readRecords(graph, 'a', builder, (tailId, headId, weight) => {
    const [tail, head] = [vertices.find(tailId, 0), vertices.find(headId, 0)];
    if (tail < 0 || head < 0 || weight < 0) return false;
    tails.push(nodes.items[tail]);
    heads.push(nodes.items[head]);
    weights.push(weight);
    return true;
  });
  for (const arc of inStrokes(tails.view(), heads.view(), builder.nodeCoordinates.view())) {
    builder.addArc(arc + 1, tagSet, tails.items[arc], heads.items[arc], weights.items[arc]);
  }
}

const RECORDS = {
  v: { file: '.co', expected: '"v vertex lon lat", once for each vertex and in millionths of a degree' },
  a: {
    file: '.gr',
    expected: '"a tail head weight", with vertices that the .co file lists and a weight of at least 0',
  },
};

/** Hands each record of three numbers to `accept`, and checks their count against the problem line. */
async function readRecords(
  chunks: Chunks,
  letter: keyof typeof RECORDS,
  builder: NetworkBuilder,
  accept: (first: number, second: number, third: number) => boolean,
): Promise<void> {
  const { file, expected } = RECORDS[letter];
  const record = new RegExp(`^${letter}\\s+(\\S+)\\s+(\\S+)\\s+(\\S+)$`, 'i');
  let stated: number | undefined;
  let count = 0;
  let lineNumber = 0;
  const readLine = (untrimmed: string): void => {
    const line = untrimmed.trim();
    const kind = line.charAt(0).toLowerCase();
    lineNumber++;
    if (kind === 'p') stated = Number(line.split(/\s+/).pop());
    if (kind === 'p' || kind === 'c' || kind === '') return;
    const match = record.exec(line);
    const [first, second, third] = match ? [Number(match[1]), Number(match[2]), Number(match[3])] : [Number.NaN, 0, 0];
    if (!Number.isFinite(first + second + third) || !accept(first, second, third)) {
      throw invalidInput(`Line ${lineNumber} of the ${file} file is ${quote(line)}; expected ${expected}.`);
    }
    count++;
  };

  let unfinished = '';
  for await (const text of textOf(chunks)) {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    if (unfinished.length > MAX_FEATURE_BYTES) throw tooLarge(`A line of the ${file} file`);
    for (const line of lines) readLine(line);
  }
  readLine(unfinished);
  if (stated === undefined)
    throw invalidInput(`The ${file} file has no "p" line; expected a DIMACS shortest-path file.`);
  if (count !== stated) {
    throw invalidInput(
      `The ${file} file is truncated or damaged: it has ${count} "${letter}" lines and states ${stated}.`,
    );
  }
  if (record.test(unfinished)) {
    builder.report.notes.push(`The ${file} file ends without a line break. Check that ${quote(unfinished)} is whole.`);
  }
}
