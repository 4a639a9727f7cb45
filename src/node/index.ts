export { open } from './open.ts';
export { SAMPLE_MAP } from './package-files.ts';
export { save } from './save.ts';
