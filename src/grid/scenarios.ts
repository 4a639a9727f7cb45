import { invalidInput, quote } from '../errors.ts';
import type { Cell } from './cells.ts';
import { linesOf } from './read-text.ts';

/** One query of a Moving AI `.scen` file. */
export interface Scenario {
  /** The name and size of the map that it is meant for. */
  map: string;
  width: number;
  height: number;
  from: Cell;
  to: Cell;
  /** The optimal length with diagonals. */
  length: number;
}

export function parseScenarios(text: string): Scenario[] {
  const lines = linesOf(text).filter((line) => !/^version\b/i.test(line));
  if (lines.length === 0) throw invalidInput('The file holds no scenarios; expected a Moving AI .scen file.');
  return lines.map((line, index) => {
    // A map's name may hold spaces, so the numbers are counted from the end.
    const fields = line.split(/\s+/);
    const numbers = fields.slice(-7).map(Number);
    if (fields.length < 9 || !numbers.every(Number.isFinite)) {
      const expected = 'bucket, map, width, height, start x, start y, goal x, goal y and length';
      throw invalidInput(`Scenario ${index + 1} is ${quote(line)}; expected ${expected}, separated by tabs or spaces.`);
    }
    const [width, height, fromX, fromY, toX, toY, length] = numbers;
    return { map: fields.slice(1, -7).join(' '), width, height, from: [fromX, fromY], to: [toX, toY], length };
  });
}
