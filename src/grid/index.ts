export type { Walk } from './breadth-first.ts';
export type { Buildings } from './buildings.ts';
export type { Cell } from './cells.ts';
export type { EvolvedRoute } from './evolve.ts';
export { type CellKind, Grid } from './grid.ts';
export type { GridEvolveOptions, GridOptions, GridRouteOptions, MazeOptions, RandomGridOptions } from './options.ts';
export type { GridPath, GridRoute } from './route.ts';
export { parseScenarios, type Scenario } from './scenarios.ts';
