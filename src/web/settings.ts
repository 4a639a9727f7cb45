export interface BaseMap {
  kind: 'raster' | 'style';
  url: string;
}

/** What the server tells the page about how it was started. */
export interface PageSettings {
  baseMap?: BaseMap;
}
