// Bundles src/ into dist/. With --types it also writes the declarations.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { buildPage } from './build-page.js';

rmSync('dist', { recursive: true, force: true });

const bundle = (entryPoints, chunkFolder) =>
  build({
    entryPoints,
    outdir: 'dist',
    chunkNames: `${chunkFolder}/[name]-[hash]`,
    bundle: true,
    splitting: true,
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 500,
    format: 'esm',
    platform: 'neutral',
    target: 'es2023',
    packages: 'external',
    logLevel: 'warning',
  });

// Entry points that are built together share one copy of each class, but are cut into more files, and each file
// adds to the start-up time. So only the two that meet in one program are built together.
await Promise.all([
  bundle({ index: 'src/index.ts', node: 'src/node/index.ts' }, 'library'),
  bundle({ cli: 'src/cli/main.ts' }, 'command'),
  bundle({ 'batch-thread': 'src/node/batch/thread.ts', 'server-thread': 'src/server/thread.ts' }, 'threads'),
  buildPage(),
]);

if (process.argv.includes('--types')) {
  execSync('npx tsc --noEmit false --declaration --emitDeclarationOnly --outDir dist/types', { stdio: 'inherit' });
}
