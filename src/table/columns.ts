// The names that people give to columns of coordinates.

export type Axis = 'lon' | 'lat';

/** What a pair of columns holds: the row's one point, or an end of its trip. */
export type Role = 'point' | 'from' | 'to';

const AXIS_WORDS: Record<Axis, string> = {
  lon: 'longitude|longitud|longitudine|langengrad|laengengrad|lengtegraad|long|lon|lng',
  lat: 'latitude|latitud|latitudine|breitengrad|breedtegraad|lat',
};
const AXIS_LETTERS: Record<Axis, string> = { lon: 'x|xcoord|xcoordinate', lat: 'y|ycoord|ycoordinate' };
const ROLE_WORDS: Record<Role, string> = {
  point: '',
  from: 'from|origin|orig|start|source|src|pickup|pick up|begin|o|a|1',
  to: 'to|destination|dest|dst|end|target|dropoff|drop off|d|b|2',
};

/** `GPS_Längengrad (°)` becomes `gps langengrad`, and `fromLon2` becomes `from lon 2`. */
function wordsOf(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
}

function fitOf(words: string, axis: string, role: string): number {
  if (new RegExp(`^((${role})(${axis})|(${axis})(${role}))$`).test(words.replaceAll(' ', ''))) return 2;
  const has = (choices: string): boolean => choices === '' || new RegExp(`\\b(${choices})\\b`).test(words);
  return has(axis) && has(role) ? 1 : 0;
}

/**
 * The columns that fit best; more than one means that the header is ambiguous. `lon` beats `stop_lon`, and both beat
 * `x`, which beside them usually holds projected units.
 */
export function columnsFor(header: readonly string[], role: Role, axis: Axis): number[] {
  const fits = header.map((name) => {
    const words = wordsOf(name);
    if (fitOf(words, AXIS_WORDS[axis === 'lon' ? 'lat' : 'lon'], '')) return 0;
    const byWord = fitOf(words, AXIS_WORDS[axis], ROLE_WORDS[role]);
    return byWord > 0 ? 2 + byWord : fitOf(words, AXIS_LETTERS[axis], ROLE_WORDS[role]);
  });
  const best = fits.reduce((a, b) => Math.max(a, b), 1);
  return fits.flatMap((fit, column) => (fit === best ? [column] : []));
}
