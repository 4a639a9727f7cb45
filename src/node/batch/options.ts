import { CLOSURE_OPTIONS } from '../../engine/closures/index.ts';
import { described, type SettingsOf } from '../../options.ts';
import { STOP_OPTIONS } from '../../snap/options.ts';

/** What holds for every row. */
export const BATCH_OPTIONS = { ...STOP_OPTIONS, ...described(CLOSURE_OPTIONS, { group: 'Closures' }) };
export type BatchSettings = SettingsOf<typeof BATCH_OPTIONS>;
