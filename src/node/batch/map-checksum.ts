import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { RULES_VERSION } from '../../profile/road-graph.ts';
import type { Router } from '../../router.ts';
import { packageFile } from '../package-files.ts';

/**
 * Equal for routers that answer alike. Unlike a file's checksum it leaves out the hierarchy and other profiles, so a
 * road file matches the `.wayloom` file built from it.
 */
export function mapChecksum({ engine, speeds }: Router): string {
  const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const hash = createHash('sha256').update(JSON.stringify([version, RULES_VERSION, engine.profile]));
  // The reachability follows from the rest, and is there only once something has needed it.
  const { edgeReachability: _, ...graphArrays } = engine.roads.arrays;
  for (const [name, array] of [...Object.entries(engine.network.arrays), ...Object.entries(graphArrays)]) {
    hash.update(`${name} ${array.length}`).update(array);
  }
  if (speeds) hash.update(JSON.stringify(speeds.hours)).update(speeds.firstRule).update(speeds.rules);
  return hash.digest('hex').slice(0, 16);
}
