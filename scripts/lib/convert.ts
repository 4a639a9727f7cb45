import { RoutingError } from '../../src/errors.ts';
import { declareOutput, guardInput } from '../../src/node/files.ts';

/** Runs a script whose first two arguments are a file to read and a file to write. */
export async function convert(usage: string, run: (input: string, output: string, ...rest: string[]) => unknown) {
  const [input, output, ...rest] = process.argv.slice(2);
  try {
    if (output === undefined) throw new RoutingError('InvalidInput', `Usage: ${usage}`);
    declareOutput(output);
    guardInput(input);
    await run(input, output, ...rest);
  } catch (error) {
    if (!(error instanceof RoutingError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
