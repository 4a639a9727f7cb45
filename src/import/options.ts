export type ImportOptions = object;
