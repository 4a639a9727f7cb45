import { CLOSURE_OPTIONS } from '../../engine/closures/index.ts';
import { TIME_OPTIONS } from '../../engine/request-roads.ts';
import { described, type SettingsOf } from '../../options.ts';
import { STOP_OPTIONS } from '../../snap/options.ts';

/** What holds for every row. */
export const BATCH_OPTIONS = { ...STOP_OPTIONS, ...TIME_OPTIONS, ...described(CLOSURE_OPTIONS, { group: 'Closures' }) };
export type BatchSettings = SettingsOf<typeof BATCH_OPTIONS>;
