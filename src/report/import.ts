import type { ImportReport } from '../network/network.ts';

/** What an import found, a line for each thing. */
export function describeImport({ format, schema, crs, skipped, notUnderstood, joined, notes }: ImportReport): string[] {
  return [
    ...(schema ? [`Read ${format} as ${schema}${crs ? `, converted from ${crs}` : ''}`] : []),
    ...Object.entries(skipped).map(([reason, count]) => `Skipped ${reason}: ${count}`),
    ...Object.entries(notUnderstood).map(
      ([field, { count, examples }]) => `Values of ${field} not understood: ${count} (${examples.join(', ')})`,
    ),
    ...(joined.looseEnds > 0 ? [`Joined loose ends: ${joined.looseEnds}`] : []),
    ...(joined.crossings > 0 ? [`Joined crossings: ${joined.crossings}`] : []),
    ...notes,
  ];
}
