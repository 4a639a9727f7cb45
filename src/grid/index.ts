export type { Walk } from './breadth-first.ts';
export type { Buildings } from './buildings.ts';
export type { Cell } from './cells.ts';
export type { EvolvedRoute, GridEvolveOptions } from './evolve.ts';
export { type CellKind, Grid, type RandomGridOptions } from './grid.ts';
export type { GridOptions } from './legend.ts';
export type { MazeOptions } from './maze.ts';
export type { GridPath, GridRoute, GridRouteOptions } from './route.ts';
export { parseScenarios, type Scenario } from './scenarios.ts';
