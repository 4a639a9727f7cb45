/** Apart from the parser, so that telling a file's format does not load that. */
export const WKT_START = /^(SRID=\d+;)?\s*(MULTI)?(POINT|LINESTRING|POLYGON)\s*(ZM?|M)?\s*(\(|EMPTY)/i;
