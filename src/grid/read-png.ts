import type { DecodedPng } from 'fast-png';
import { invalidInput, mention, messageOf, say } from '../errors.ts';
import { type Cells, checkSize } from './cells.ts';
import { BLOCKED, FREE, fillCells, type Legend } from './legend.ts';

/** Where the header, which is always the first chunk, keeps its fields. */
const WIDTH_AT = 16;
const HEIGHT_AT = 20;
const DEPTH_AT = 24;
const INTERLACE_AT = 28;

export function isPng(bytes: Uint8Array): boolean {
  return bytes.length > INTERLACE_AT && String.fromCharCode(...bytes.subarray(0, 4)) === '\x89PNG';
}

/** One cell for each pixel. A colour that the legend lacks is blocked if, laid on white, it is darker than mid grey. */
export async function readPng(bytes: Uint8Array, legend: Legend): Promise<Cells> {
  if (legend.numbersAreCosts) {
    throw invalidInput(
      say`A PNG has colours, not numbers. Give their costs with ${mention('costs', { '#ff0000': 3 })} or the like.`,
    );
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  checkSize(header.getUint32(WIDTH_AT), header.getUint32(HEIGHT_AT));
  // The decoder scrambles these.
  if (bytes[INTERLACE_AT] && bytes[DEPTH_AT] < 8) {
    throw invalidInput('The PNG is interlaced and has under 8 bits a pixel. Save it without interlacing.');
  }
  const { decode } = await import('fast-png');
  let png: DecodedPng;
  try {
    png = decode(bytes, { checkCrc: true });
  } catch (error) {
    throw invalidInput(`The PNG is damaged or cut short (${messageOf(error)}). Save it again.`);
  }
  const colourAt = colourReader(png);
  let [lastColour, meaning] = [-1, FREE];
  return fillCells(png.width, png.height, (x, y) => {
    const colour = colourAt(x, y);
    if (colour !== lastColour) {
      const luma = 0.299 * (colour >> 16) + 0.587 * ((colour >> 8) & 255) + 0.114 * (colour & 255);
      meaning = legend.lookUp(`#${colour.toString(16).padStart(6, '0')}`) ?? (luma < 127.5 ? BLOCKED : FREE);
      lastColour = colour;
    }
    return meaning;
  });
}

/** Gives each pixel as 0xrrggbb, laid on white. */
function colourReader(png: DecodedPng): (x: number, y: number) => number {
  const { data, width, depth, channels, palette, transparency } = png;
  const full = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sample = (x: number, y: number, channel: number): number =>
    depth >= 8
      ? data[(y * width + x) * channels + channel]
      : (data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & full;

  if (palette && channels === 1) {
    const colours = palette.map(([red, green, blue, alpha = 255]) => onWhite(red, green, blue, alpha, 255));
    return (x, y) => colours[sample(x, y, 0)] ?? 0;
  }
  const isGrey = channels < 3;
  return (x, y) => {
    const red = sample(x, y, 0);
    const isClear = transparency?.every((value, channel) => value === sample(x, y, channel));
    const alpha = isClear ? 0 : channels % 2 === 0 ? sample(x, y, channels - 1) : full;
    return onWhite(red, isGrey ? red : sample(x, y, 1), isGrey ? red : sample(x, y, 2), alpha, full);
  };
}

function onWhite(red: number, green: number, blue: number, alpha: number, full: number): number {
  const blend = (value: number): number => Math.round(255 * (1 - (alpha / full) * (1 - value / full)));
  return (blend(red) << 16) | (blend(green) << 8) | blend(blue);
}
