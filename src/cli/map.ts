// What every command that takes a <map> shares.
import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { invalidInput, messageOf } from '../errors.ts';
import { readBytes } from '../node/files.ts';
import { open } from '../node/open.ts';
import type { ProfileOptions } from '../profile/profile.ts';
import type { OpenOptions, Router } from '../router/router.ts';
import { note } from './output.ts';
import { parseNumberTable } from './parse.ts';

export type MapFlags = Omit<OpenOptions, 'profile'> & { profile?: string };

/** Adds a command that takes a map and the flags that say how to open it. `argument` is `[map]` if it is optional. */
export function mapCommand(program: Command, name: string, argument = '<map>'): Command {
  return program
    .command(name)
    .argument(argument, 'a road file or a built .wayloom file')
    .optionsGroup('Profile:')
    .option('--profile <name>', 'car (default), bike, foot, any, a stored profile, or a .json file')
    .addOption(
      new Option('--minimize <what>', 'what the best route has least of (default: time)').choices(['time', 'distance']),
    )
    .option('--speeds <class=kmh,...>', 'class speeds, such as residential=20,primary=50', parseNumberTable)
    .addOption(
      new Option('--driving-side <side>', 'the side that traffic keeps to (default: right)').choices(['right', 'left']),
    )
    .optionsGroup('Options:');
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
  const router = await open(path, profileOptionsOf(flags));
  if (!path.endsWith('.wayloom')) {
    for (const [reason, count] of Object.entries(router.report.skipped)) note(`Skipped ${reason}: ${count}`);
    for (const warning of router.warnings) note(warning);
  }
  return router;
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
