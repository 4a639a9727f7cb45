// What every command that takes a <map> shares.
import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { invalidInput, messageOf } from '../errors.ts';
import { IMPORT_OPTIONS, type ImportOptions } from '../import/options.ts';
import { readBytes } from '../node/files.ts';
import { openSource } from '../node/open.ts';
import type { ProfileOptions } from '../profile/profile.ts';
import { describeImport } from '../report/import.ts';
import { Router } from '../router.ts';
import { isWayloomFile } from '../storage/container.ts';
import { note } from './output.ts';
import { parseNumber, parseNumbers, parseNumberTable } from './parse.ts';
import { withProgress } from './progress.ts';
import type { ReadAhead } from './read-ahead.ts';

export type MapFlags = Omit<ProfileOptions, 'profile'> & ImportOptions & { profile?: string };

let offered: ReadAhead | undefined;

/** Lets the next map that is opened come from bytes that are being read already. */
export function offerMap(early: ReadAhead | undefined): void {
  offered = early;
}

/** Adds a command that takes a map and the flags that say how to open it. `argument` is `[map]` if it is optional. */
export function mapCommand(program: Command, name: string, argument = '<map>'): Command {
  return program
    .command(name)
    .argument(argument, 'a road file, a built .wayloom file, or - for standard input')
    .optionsGroup('Profile:')
    .option('--profile <name>', 'car (default), truck, bike, foot, any, a stored profile, or a .json file')
    .addOption(
      new Option('--minimize <what>', 'what the best route has least of (default: time)').choices(['time', 'distance']),
    )
    .option('--speeds <class=kmh,...>', 'class speeds, such as residential=20,primary=50', parseNumberTable)
    .addOption(
      new Option('--driving-side <side>', 'the side that traffic keeps to (default: right)').choices(['right', 'left']),
    )
    .optionsGroup('Import:')
    .option('--bbox <w,s,e,n>', 'keep only the roads in this box', parseNumbers)
    .option('--crs <crs>', "the file's projection, such as EPSG:27700")
    .option('--layer <name>', 'the file to read in a zip archive')
    .option(
      '--join-meters <meters>',
      'join loose ends this near a line (default: 1; 0 for OSM and the like)',
      parseNumber,
    )
    .option('--join-crossings', 'join lines that cross on one level')
    .option('--class-field <field>', 'the field with the road class')
    .option('--class-values <value=class,...>', 'its OSM classes, such as A=primary,RAIL=none', parseTextTable)
    .option('--direction-field <field>', 'the field with the direction of travel')
    .option('--direction-values <value=meaning,...>', 'forward, backward, both or closed for each', parseTextTable)
    .option('--ignore-direction', 'go ahead although a direction field is not mapped')
    .option('--speed-field <field>', 'the field with the speed that cars travel at')
    .addOption(new Option('--speed-unit <unit>', 'its unit (default: km/h)').choices(['km/h', 'mph']))
    .option('--name-field <field>', 'the field with the street name')
    .option('--level-field <field>', "the field with a line's level, or two with its ends' levels: from,to")
    .optionsGroup('Options:');
}

/** `A=primary,B=secondary`. The value before the sign may be empty. */
function parseTextTable(text: string): Record<string, string> {
  if (!text.split(',').every((entry) => entry.includes('='))) {
    throw new InvalidArgumentError('Expected value=meaning pairs, separated by commas.');
  }
  return Object.fromEntries(text.split(',').map((entry) => entry.split(/=(?=[^=]*$)/)));
}

export function profileOptionsOf({ profile, minimize, speeds, drivingSide }: MapFlags): ProfileOptions {
  return {
    profile: profile && /\.json$/i.test(profile) ? readProfile(profile) : profile,
    minimize,
    speeds,
    drivingSide,
  };
}

export async function openMap(path: string, flags: MapFlags): Promise<Router> {
  const { router, isBuilt } = await openMapQuietly(path, flags);
  if (!isBuilt) for (const line of [...describeImport(router.report), ...router.warnings]) note(line);
  return router;
}

/** Opens a map without a word on what its import found. */
export async function openMapQuietly(path: string, flags: MapFlags): ReturnType<typeof openSource> {
  const names: Array<keyof ImportOptions> = [...IMPORT_OPTIONS, 'ignoreDirection'];
  const options = { ...profileOptionsOf(flags), ...Object.fromEntries(names.map((name) => [name, flags[name]])) };
  const bytes = offered?.path === path ? await offered.bytes : undefined;
  offered = undefined;
  if (bytes && isWayloomFile(bytes)) return { router: Router.fromWayloomFile(bytes, options), isBuilt: true };
  return withProgress('Importing', (onProgress) =>
    openSource(path === '-' ? process.stdin : path, { ...options, onProgress }),
  );
}

/** Opens a map with each profile of a comma-separated `--profile`. The routers share one map. */
export async function openProfiles(path: string, flags: MapFlags): Promise<Router[]> {
  const [first, ...others] = flags.profile?.split(',').map((name) => name.trim()) ?? [];
  const router = await openMap(path, { ...flags, profile: first });
  return [router, ...others.map((profile) => router.withProfile(profileOptionsOf({ ...flags, profile })))];
}

function readProfile(path: string): ProfileOptions['profile'] {
  const text = new TextDecoder().decode(readBytes(path));
  try {
    return { name: basename(path).replace(/\.json$/i, ''), ...JSON.parse(text) };
  } catch (error) {
    throw invalidInput(`The profile ${path} is not valid JSON: ${messageOf(error)}`);
  }
}
