// The notices that must go with third-party code in a bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const LICENCE_BANNER = '/*! This file holds third-party code; see licenses.txt. */';

const DATA_BANNER = '/*! This file holds data from a third party; see licenses.txt. */';

/** What a bundle of these files must begin with. */
export function bannerFor(paths) {
  if (paths.some((path) => path.includes('node_modules'))) return LICENCE_BANNER;
  return packagesOf(paths).length > 0 ? DATA_BANNER : '';
}

/** Under the LGPL, users must be able to replace these. */
export const NEVER_BUNDLED = ['opening_hours'];

/** The folders of the packages that these files belong to. */
export function packagesOf(paths) {
  // One of our own files is made from a package's data.
  const sources = paths.map((path) =>
    path.endsWith('left-hand-rings.ts') ? 'node_modules/@rapideditor/country-coder' : path,
  );
  return sources.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path.replaceAll('\\', '/'))?.[0] ?? []);
}

export function licencesOf(subject, folders) {
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  return [`${subject} holds code from these packages.`, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`);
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

export function manifestOf(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}
