import { invalidInput, quote } from '../errors.ts';
import type { NetworkBuilder } from '../network/builder.ts';

const MICRODEGREES = 1e6;

/** Reads a DIMACS shortest-path graph (`.gr`) with its coordinates (`.co`). Arcs stay directed and unmerged. */
export function readDimacs(graphText: string, coordinateText: string, builder: NetworkBuilder): void {
  const nodes: number[] = [];
  readRecords(coordinateText, 'v', '.co', (vertex, x, y) => {
    if (!Number.isInteger(vertex) || Math.abs(x) > 360 * MICRODEGREES || Math.abs(y) > 90 * MICRODEGREES) return false;
    nodes[vertex] = builder.addNode(x / MICRODEGREES, y / MICRODEGREES);
    return true;
  });
  const tagSet = builder.tagSet({ highway: 'unclassified', oneway: 'yes' });
  let id = 0;
  readRecords(graphText, 'a', '.gr', (tail, head, weight) => {
    if (nodes[tail] === undefined || nodes[head] === undefined || weight < 0) return false;
    builder.addArc(++id, tagSet, nodes[tail], nodes[head], weight);
    return true;
  });
}

const EXPECTED = {
  v: '"v vertex lon lat", in millionths of a degree',
  a: '"a tail head weight", with vertices that the .co file lists and a weight of at least 0',
};

/** Hands each record of three numbers to `accept`, and checks their count against the problem line. */
function readRecords(
  text: string,
  letter: 'v' | 'a',
  file: string,
  accept: (first: number, second: number, third: number) => boolean,
): void {
  const record = new RegExp(`${letter}[ \\t]+(\\S+)[ \\t]+(\\S+)[ \\t]+(\\S+)`, 'y');
  let stated: number | undefined;
  let count = 0;
  for (let start = 0, end = 0, line = 1; start < text.length; start = end + 1, line++) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    if (text[start] === 'p') stated = Number(text.slice(start, end).trim().split(/\s+/).pop());
    if (text[start] !== letter) continue;
    record.lastIndex = start;
    const match = record.exec(text);
    const [first, second, third] = match ? [Number(match[1]), Number(match[2]), Number(match[3])] : [Number.NaN, 0, 0];
    if (!Number.isFinite(first + second + third) || !accept(first, second, third)) {
      throw invalidInput(
        `Line ${line} of the ${file} file is ${quote(text.slice(start, end))}; expected ${EXPECTED[letter]}.`,
      );
    }
    count++;
  }
  if (stated === undefined)
    throw invalidInput(`The ${file} file has no "p" line; expected a DIMACS shortest-path file.`);
  if (count !== stated) {
    throw invalidInput(
      `The ${file} file is truncated or damaged: it has ${count} "${letter}" lines and states ${stated}.`,
    );
  }
}
