// `npm run bench -- <name> [arguments]` runs scripts/bench/<name>.ts. The default is `routes`.
import { readdirSync } from 'node:fs';

const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && file !== 'main.ts')
  .map((file) => file.slice(0, -'.ts'.length));
const [name = 'routes'] = process.argv.splice(2, 1);
if (!names.includes(name)) {
  console.error(`There is no benchmark ${name}; expected one of ${names.join(', ')}.`);
  process.exit(2);
}
await import(`./${name}.ts`);
