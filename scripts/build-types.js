// Rolls the declarations that the entry points reach into dist/types/, without what is marked @internal.
import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const WORK = resolve('dist/declarations');
const NAMESPACE = /^declare namespace entry_(\w+) \{\s*export \{([^}]*)\}\s*\}\s*export \{ entry_\1 \}/gm;

/**
 * `entries` maps names to source files. They share one file of declarations, because two copies of a class with
 * private members are two types. API Extractor takes one entry point, so each goes in as a namespace, whose list of
 * members then becomes a file of its own.
 */
export function buildTypes(entries) {
  execSync(`npx tsc --noEmit false --declaration --emitDeclarationOnly --stripInternal --outDir "${WORK}"`, {
    stdio: 'inherit',
  });
  const namespaces = Object.entries(entries).map(
    ([name, path]) => `import * as entry_${name} from '${path.replace('src', '.')}';\nexport { entry_${name} };`,
  );
  writeFileSync(`${WORK}/entries.d.ts`, namespaces.join('\n'));
  const rolled = rollUp(`${WORK}/entries.d.ts`);
  rmSync(WORK, { recursive: true });

  const lists = [...rolled.matchAll(NAMESPACE)];
  if (lists.length !== namespaces.length) throw new Error('The rolled-up declarations lack an entry point.');
  mkdirSync('dist/types');
  const shared = new Set();
  for (const [, name, list] of lists) {
    const members = list.split(',').map((member) => member.trim());
    for (const member of members) shared.add(member.split(' ')[0]);
    writeFileSync(`dist/types/${name}.d.ts`, `export {\n  ${members.join(',\n  ')},\n} from './api.js';\n`);
  }
  writeFileSync('dist/types/api.d.ts', `${rolled.replace(NAMESPACE, '')}\nexport { ${[...shared].join(', ')} };\n`);
}

function rollUp(entry) {
  const compilerOptions = { target: 'es2023', module: 'nodenext', strict: true, skipLibCheck: true, types: ['node'] };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: `${WORK}/rolled.d.ts` },
      newlineKind: 'lf',
      messages: { compilerMessageReporting: { default: { logLevel: 'error' } } },
    },
  });
  if (!Extractor.invoke(config).succeeded) throw new Error('The declarations could not be rolled up.');
  return readFileSync(`${WORK}/rolled.d.ts`, 'utf8');
}
