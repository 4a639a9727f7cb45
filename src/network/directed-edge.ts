// Edge e is travelled as two directed edges: 2e as it is drawn, and 2e + 1 against that.

export const forwardOf = (edge: number): number => 2 * edge;
export const backwardOf = (edge: number): number => 2 * edge + 1;
export const edgeOf = (directedEdge: number): number => directedEdge >> 1;
export const reverseOf = (directedEdge: number): number => directedEdge ^ 1;
export const isBackward = (directedEdge: number): boolean => (directedEdge & 1) === 1;
