import type { Buildings } from '../grid/buildings.ts';
import type { Cell } from '../grid/cells.ts';
import type { Grid } from '../grid/grid.ts';
import { type GridDrawing, terrainShade } from './grid-drawing.ts';

/** Small grids are enlarged to about this many pixels on their longer side. */
const SIDE_PIXELS = 1200;
const MAX_CELL_PIXELS = 28;

/** The palette: these colours, and then the shades of terrain from the cheapest to the dearest. */
const COLOURS = {
  blocked: [52, 58, 70],
  outside: [200, 204, 210],
  gate: [250, 210, 80],
  path: [220, 60, 30],
  comparison: [40, 120, 220],
  start: [20, 150, 90],
  number: [255, 255, 255],
};
const SHADES = 32;
const PALETTE = [
  ...Object.values(COLOURS),
  ...Array.from({ length: SHADES }, (_, shade) => [255 - 2 * shade, 255 - 2 * shade, 255 - 4 * shade]),
];
const INKS = Object.keys(COLOURS);
const ink = (name: keyof typeof COLOURS): number => INKS.indexOf(name);
const DARK = new Set([ink('blocked'), ink('path'), ink('start')]);

/** The digits 0 to 9, three dots wide and five high: one octal digit for each row. */
const DIGITS = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

class Canvas {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  /** The side of a cell in pixels. */
  readonly scale: number;

  constructor({ width, height }: Grid) {
    this.scale = Math.max(1, Math.min(MAX_CELL_PIXELS, Math.floor(SIDE_PIXELS / Math.max(width, height))));
    this.width = width * this.scale;
    this.height = height * this.scale;
    this.data = new Uint8Array(this.width * this.height);
  }

  square(left: number, top: number, side: number, colour: number): void {
    for (let y = Math.max(top, 0); y < Math.min(top + side, this.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + side, this.width); x++)
        this.data[y * this.width + x] = colour;
    }
  }

  /** A square in the middle of a cell, or of a place between cells. */
  dot([x, y]: Readonly<Cell>, side: number, colour: number): void {
    const corner = (value: number): number => Math.round((value + 0.5) * this.scale - side / 2);
    this.square(corner(x), corner(y), side, colour);
  }

  line(cells: ReadonlyArray<Readonly<Cell>>, thickness: number, colour: number): void {
    for (let at = 1; at < cells.length; at++) {
      const [[x, y], [nextX, nextY]] = [cells[at - 1], cells[at]];
      for (let pixel = 0; pixel <= this.scale; pixel++) {
        const share = pixel / this.scale;
        this.dot([x + (nextX - x) * share, y + (nextY - y) * share], thickness, colour);
      }
    }
  }

  /** Writes a number centred on a cell, if it fits on dark ground there. */
  label([x, y]: Readonly<Cell>, value: number, dotSide: number): boolean {
    const digits = [...String(value)].map((digit) => DIGITS[Number(digit)]);
    const [wide, high] = [(4 * digits.length + 1) * dotSide, 7 * dotSide];
    const left = Math.round((x + 0.5) * this.scale - wide / 2);
    const top = Math.round((y + 0.5) * this.scale - high / 2);
    if (left < 0 || left + wide > this.width) return false;
    for (let pixel = 0; pixel < wide * high; pixel++) {
      if (!DARK.has(this.data[(top + Math.floor(pixel / wide)) * this.width + left + (pixel % wide)])) return false;
    }
    digits.forEach((dots, place) => {
      for (let dot = 0; dot < 15; dot++) {
        const [column, row] = [1 + 4 * place + (dot % 3), 1 + Math.floor(dot / 3)];
        if ((dots >> (14 - dot)) & 1) this.square(left + column * dotSide, top + row * dotSide, dotSide, ink('number'));
      }
    });
    return true;
  }
}

/** The bytes of a PNG. The path is red and starts at a green dot; the comparison is blue. */
export async function gridPicture(grid: Grid, drawing: GridDrawing = {}): Promise<Uint8Array> {
  const { path = [], comparison = [], buildings } = drawing;
  const canvas = new Canvas(grid);
  const { width, height, data, scale } = canvas;
  const shade = terrainShade(grid);
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const kind = grid.kindAt([x, y]);
      const colour = kind === 'free' ? INKS.length + Math.round(shade([x, y]) * (SHADES - 1)) : ink(kind);
      canvas.square(x * scale, y * scale, scale, colour);
    }
  }
  const thickness = Math.max(2, Math.round(scale / 4), Math.round(Math.max(width, height) / 600));
  canvas.line(comparison, Math.round(1.5 * thickness), ink('comparison'));
  canvas.line(path, thickness, ink('path'));
  if (path.length > 0) {
    canvas.dot(path[path.length - 1], 2 * thickness + 2, ink('path'));
    canvas.dot(path[0], 2 * thickness + 2, ink('start'));
  }
  if (buildings) numberBuildings(canvas, buildings);
  const { encode } = await import('fast-png');
  return encode({ width, height, data, channels: 1, palette: PALETTE });
}

/** Each number stands near the middle of its building, as large as fits. On a speck it is left out. */
function numberBuildings(canvas: Canvas, buildings: Buildings): void {
  for (let number = 1; number <= buildings.count; number++) {
    const cells = buildings.cellsOf(number);
    const middle = cells.findLastIndex(([, y]) => y < cells[cells.length >> 1][1]) + 1;
    const places = [...cells.slice(middle), ...cells.slice(0, middle)];
    [2, 1].some((dotSide) => places.some((cell) => canvas.label(cell, number, dotSide)));
  }
}
