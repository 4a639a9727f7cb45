import { gunzipSync, unzlibSync } from 'fflate';
import type { Platform } from './read-map.ts';

/** Works anywhere, browsers included. */
export const portable: Platform = {
  inflate: (bytes) => unzlibSync(bytes),
  gunzip: (bytes) => gunzipSync(bytes),
  companion: async () => undefined,
};
