// Bundles the map page into dist/page/, with the licences of all that goes into it.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const OUT = 'dist/page';
const MAPLIBRE = 'node_modules/maplibre-gl';

export async function buildPage() {
  const { metafile } = await build({
    entryPoints: { main: 'src/web/main.ts', worker: 'src/web/worker.ts', style: 'src/web/styles/index.css' },
    outdir: OUT,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    // This build of MapLibre loads its worker from a file, where the usual one needs blob: scripts allowed.
    alias: { 'maplibre-gl': 'maplibre-gl/dist/maplibre-gl-csp.js' },
    banner: { js: '/*! This file holds third-party code; see licenses.txt. */' },
    legalComments: 'none',
    metafile: true,
    logLevel: 'warning',
  });
  copyFileSync(join(MAPLIBRE, 'dist/maplibre-gl-csp-worker.js'), join(OUT, 'maplibre-worker.js'));
  for (const name of ['index.html', 'icon.svg']) copyFileSync(join('src/web', name), join(OUT, name));
  writeFileSync(join(OUT, 'licenses.txt'), licencesOf(Object.keys(metafile.inputs)));
}

function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  // MapLibre comes already bundled with its dependencies, so esbuild never sees those.
  for (const name of Object.keys(manifestOf(MAPLIBRE).dependencies)) {
    if (!name.startsWith('@types/')) folders.add(join('node_modules', name));
  }
  const notices = new Set([...folders].map(noticeOf).sort());
  return ['The map page of wayloom holds code from these packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const { name, version, license = 'its package states no licence', author } = manifestOf(folder);
  const textsOf = (pattern) =>
    readdirSync(folder)
      .filter((file) => pattern.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  let texts = textsOf(/^(licen[cs]e|notice|copying)/i);
  // A few packages keep their licence at the end of their README.
  if (texts.length === 0) texts = textsOf(/^readme/i).flatMap((text) => /^#+ .*licen[cs]e\b[\s\S]*/im.exec(text) ?? []);
  const by = author ? `, by ${author.name ?? author}` : '';
  return [`${name} ${version} (${license})${by}`, ...texts].join('\n\n');
}

function manifestOf(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}
