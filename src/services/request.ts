import { CLOSURE_OPTIONS } from '../engine/closures/index.ts';
import { TIME_OPTIONS } from '../engine/request-roads.ts';
import { choice, described, type OptionsOf, type } from '../options.ts';

/** What every kind of request takes. */
export const REQUEST_OPTIONS = {
  /** Another profile, by name, for this request alone. */
  profile: type<string>(
    "a profile's name. For a profile of your own, use router.withProfile()",
    (value) => typeof value === 'string',
  )(),
  minimize: choice(['time', 'distance'])({ parameter: 'minimize' }),
  ...TIME_OPTIONS,
  ...described(CLOSURE_OPTIONS, { group: 'Closures' }),
};
export type RequestOptions = OptionsOf<typeof REQUEST_OPTIONS>;
