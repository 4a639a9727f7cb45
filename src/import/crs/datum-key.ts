/** A datum's name without what differs between spellings: Esri's `D_Belge_1972` is `belge1972`. */
export function datumKey(name: string): string {
  return name.toLowerCase().replace(/^d_|[^a-z\d]/g, '');
}
