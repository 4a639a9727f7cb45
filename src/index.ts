export { RoutingError, type RoutingErrorCode, type RoutingErrorDetails } from './errors.ts';
export * from './genetic/index.ts';
export type { LonLat } from './geo/sphere.ts';
export { type FromArcsOptions, Graph } from './graph/graph.ts';
export * from './grid/index.ts';
export type { FieldOptions, ImportOptions, TravelDirection } from './import/options.ts';
export type { ImportReport, SourceId } from './network/network.ts';
export type { CustomProfile, Minimize, ProfileOptions, RoadCost, RoadFunction } from './profile/profile.ts';
export { describeStep, formatDirections } from './report/directions.ts';
export { toGpx } from './report/gpx.ts';
export type { GridDrawing } from './report/grid-drawing.ts';
export { gridPicture } from './report/grid-picture.ts';
export { gridText } from './report/grid-text.ts';
export * from './report/index.ts';
export type { AlternativeOptions } from './router/alternatives.ts';
export type { Candidate, CandidateRoad } from './router/candidate.ts';
export type { Avoidable, ClosureOptions } from './router/closures.ts';
export type { ComparedAlgorithm, ComparedRun, CompareOptions, Comparison } from './router/compare.ts';
export type { Sweep } from './router/contenders.ts';
export type { NoRouteReason } from './router/explain.ts';
export type { Algorithm } from './router/finder.ts';
export type { GeneticRouteOptions } from './router/genetic-finder.ts';
export type { Inspection, SpotProperties } from './router/inspect.ts';
export type { Isochrone, IsochroneOptions, IsochroneProperties, Isochrones } from './router/isochrone.ts';
export type { Loop, LoopOptions, LoopProperties } from './router/loop.ts';
export type { Matrix, MatrixOptions, Unsnapped } from './router/matrix.ts';
export type { Route, RouteLeg, RouteOptions, RouteProperties, Waypoint } from './router/route.ts';
export { type OpenOptions, type RequestOptions, Router, type RouterOptions } from './router/router.ts';
export type { Step } from './router/steps.ts';
export type { Trip, TripOptions } from './router/trip.ts';
export {
  type HeuristicFunction,
  type ShortestPath,
  type ShortestPathOptions,
  shortestPath,
} from './search/shortest-path.ts';
