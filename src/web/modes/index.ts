import type { State } from '../state.ts';
import { compare } from './compare.ts';
import { loop } from './loop.ts';
import type { Mode } from './mode.ts';
import { reach } from './reach.ts';
import { route } from './route.ts';

export const MODES: Record<State['mode'], Mode> = { route, compare, reach, loop };
