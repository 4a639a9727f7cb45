// Bundles src/ into dist/. With --types it also writes the declarations.
import { execSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

const entryPoints = {
  index: 'src/index.ts',
  node: 'src/node/index.ts',
  cli: 'src/cli/main.ts',
  'batch-thread': 'src/node/batch/thread.ts',
  'server-thread': 'src/server/thread.ts',
};

// One split build, so that every entry point shares one copy of each class.
await build({
  entryPoints: Object.fromEntries(Object.entries(entryPoints).filter(([, path]) => existsSync(path))),
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  packages: 'external',
  logLevel: 'warning',
});

if (existsSync('scripts/build-page.js')) {
  const { buildPage } = await import('./build-page.js');
  await buildPage();
}

if (process.argv.includes('--types')) {
  execSync('npx tsc --noEmit false --declaration --emitDeclarationOnly --outDir dist/types', { stdio: 'inherit' });
}
