// Bundles src/ into dist/. With --types it also writes the declarations.
import { execSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { buildPage } from './build-page.js';
import { LICENCE_BANNER, licencesOf, manifestOf, packagesOf } from './licences.js';

rmSync('dist', { recursive: true, force: true });

// Each file that Node loads adds to the start-up time. So the small packages that every route needs are bundled, and
// are therefore dev dependencies; the rest stay outside, and load on first use. Rolldown, unlike esbuild, keeps all
// that an entry point loads at once in one file.
const { dependencies, peerDependencies } = manifestOf('.');
const outside = Object.keys({ ...dependencies, ...peerDependencies });

async function bundle(input, chunkFolder, format = 'esm') {
  const extension = format === 'cjs' ? 'cjs' : 'js';
  const { output } = await build({
    input,
    platform: 'node',
    external: (id) => outside.some((name) => id === name || id.startsWith(`${name}/`)),
    output: {
      dir: 'dist',
      format,
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `${chunkFolder}/[name]-[hash].${extension}`,
      minify: { compress: false, mangle: { keepNames: true, toplevel: false } },
      comments: false,
      postBanner: ({ moduleIds }) => (packagesOf(moduleIds).length > 0 ? LICENCE_BANNER : ''),
    },
  });
  return output.flatMap(({ moduleIds }) => packagesOf(moduleIds));
}

const [, ...bundled] = await Promise.all([
  buildPage(),
  // Built together, the two share one copy of each class.
  bundle({ index: 'src/index.ts', node: 'src/node/index.ts' }, 'library'),
  bundle({ 'batch-thread': 'src/node/batch/thread.ts', 'server-thread': 'src/server/thread.ts' }, 'threads'),
  // Node starts sooner without its loader of ES modules.
  bundle({ cli: 'src/cli/main.ts' }, 'command', 'cjs'),
]);
chmodSync('dist/cli.cjs', 0o755);
writeFileSync('dist/licenses.txt', licencesOf('Wayloom', bundled.flat()));

if (process.argv.includes('--types')) {
  execSync('npx tsc --noEmit false --declaration --emitDeclarationOnly --outDir dist/types', { stdio: 'inherit' });
}
