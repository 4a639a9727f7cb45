import type { Position } from 'geojson';
import type { LonLat } from '../../geo/sphere.ts';
import type { Child } from '../dom.ts';
import type { Drawing } from '../map/overlays.ts';
import type { Stage } from '../map/stage.ts';
import type { State } from '../state.ts';

/** What a mode has to work with, for one request. */
export interface Scene {
  state: State;
  /** The points that this mode uses. */
  points: LonLat[];
  stage: Stage;
  /** Aborted when the result gives way to another. */
  signal: AbortSignal;
  /** Calls a service with the points, the profile and the areas to avoid. */
  ask<T>(service: string, options: object): Promise<T>;
  /** Changes the state, and asks again. */
  update(change: Partial<State>): void;
  /** Changes the state in a way that needs no new answer. */
  remember(change: Partial<State>): void;
}

export interface Result {
  content: Child[];
  /** One for each map. */
  drawings: Drawing[];
  /** What the camera should take in. */
  extent: Position[];
  /** Called once the result is on the page. */
  onShown?(): void;
}

export interface Mode {
  /** How many points it needs. */
  leastPoints: number;
  /** Which of `count` points it uses. */
  indexesOf(count: number): number[];
  /** The points after a click on the map. */
  afterClick(points: LonLat[], clicked: LonLat): LonLat[];
  /** What to do next, once there are enough points. */
  hint: string;
  /** Whether answers come quickly enough to follow a dragged point. */
  isLive(state: State): boolean;
  run(scene: Scene): Promise<Result>;
}

/** For modes about one place. The other points wait for the user's return to a route. */
export const FROM_ONE_POINT = {
  leastPoints: 1,
  indexesOf: (count: number): number[] => (count > 0 ? [0] : []),
  afterClick: (points: LonLat[], clicked: LonLat): LonLat[] => [clicked, ...points.slice(1)],
  isLive: (): boolean => false,
};
