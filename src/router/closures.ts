export type ClosureOptions = object;
