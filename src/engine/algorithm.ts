import { invalidInput, mention, say } from '../errors.ts';
import type { QueryGraph } from './query-graph.ts';

/** Preparing the hierarchy takes about as long as this many searches of the whole graph. */
export const TREES_PER_HIERARCHY = 300;

/**
 * Whether a request runs on the hierarchy. `auto` does if that is prepared, or would be quicker to prepare than
 * `treesWithout` searches of the whole graph.
 */
export function takesHierarchy(queryGraph: QueryGraph, algorithm: string, treesWithout = (): number => 0): boolean {
  if (algorithm === 'hierarchy' && queryGraph.hasClosures) {
    throw invalidInput('The hierarchy cannot follow closures.', {}, say`Use ${mention('algorithm', 'auto')}.`);
  }
  if (algorithm !== 'auto') return algorithm === 'hierarchy';
  return !queryGraph.hasClosures && (queryGraph.engine.isPrepared || treesWithout() >= TREES_PER_HIERARCHY);
}
