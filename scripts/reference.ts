// Compares car routes with OSRM's, from the CSV files in $WAYLOOM_DATA/reference. Prints a table and the worst pairs.
import { formatTable } from '../src/report/text.ts';
import { compareWithReference, referenceMaps } from '../test/helpers/reference.ts';

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const table = [['Map', 'Pairs', 'Routed', 'Distance within 1%', 'Duration within 5%']];
for (const map of process.argv.length > 2 ? process.argv.slice(2) : referenceMaps()) {
  const { pairs, routed, distanceShare, durationShare } = await compareWithReference(map);
  table.push([map, String(pairs.length), String(routed), percent(distanceShare), percent(durationShare)]);
  console.log(`\nWorst pairs of ${map} (wayloom / OSRM):`);
  for (const { from, to, meters, seconds, osrmMeters, osrmSeconds } of pairs
    .sort((a, b) => b.error - a.error)
    .slice(0, 5)) {
    console.log(
      `  --from ${from} --to ${to}  ${meters.toFixed(0)} / ${osrmMeters} m  ${seconds.toFixed(0)} / ${osrmSeconds} s`,
    );
  }
}
console.log(`\n${formatTable(table)}`);
