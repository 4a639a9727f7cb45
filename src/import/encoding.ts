// The names that files and people give to text encodings, as TextDecoder knows them.
import { invalidInput, mention, say } from '../errors.ts';
import { table } from '../network/tags.ts';

/** Windows' code pages whose names are not `windows-` and their number. */
const CODE_PAGES = table({
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  10007: 'x-mac-cyrillic',
  20866: 'koi8-r',
  54936: 'gb18030',
  65001: 'utf-8',
});

/** The code page for each language driver that a `.dbf` header can name. */
// biome-ignore format: a table
const DRIVER_PAGES: Readonly<Record<number, number>> = {
  3: 1252, 4: 10000, 19: 932, 38: 866, 77: 936, 78: 949, 79: 950, 80: 874, 87: 1252, 88: 1252, 89: 1252, 101: 866,
  120: 950, 121: 949, 122: 936, 123: 932, 124: 874, 125: 1255, 126: 1256, 150: 10007, 200: 1250, 201: 1251, 202: 1254,
  203: 1253, 204: 1257,
};

/** Takes a standard name, or a code page such as `1252`, `ANSI 936`, `cp932` or `88591`. */
export function encodingNamed(name: string): string | undefined {
  const plain = name.trim().toLowerCase();
  const [, part] = /^(?:iso)?[ _-]?8859[ _-]?(\d+)$/.exec(plain) ?? [];
  const [, page] = /^(?:ansi|oem|cp|windows)?[ _-]?(\d+)$/.exec(plain) ?? [];
  try {
    return new TextDecoder(part ? `iso-8859-${part}` : page ? (CODE_PAGES[page] ?? `windows-${page}`) : plain).encoding;
  } catch {
    return undefined;
  }
}

export function encodingOfDriver(driver: number): string | undefined {
  return encodingNamed(String(DRIVER_PAGES[driver]));
}

/** For a decoder that is `fatal`. */
export function decoded(
  decoder: InstanceType<typeof TextDecoder>,
  bytes: Uint8Array | undefined,
  stream: boolean,
): string {
  try {
    return decoder.decode(bytes, { stream });
  } catch {
    throw invalidInput(
      `The file is not ${decoder.encoding.toUpperCase()} text.`,
      { reason: 'encoding' },
      say`Name its encoding, as in ${mention('encoding', 'windows-1252')}, or save it as UTF-8; in a spreadsheet, choose "CSV UTF-8".`,
    );
  }
}
