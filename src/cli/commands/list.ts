import { listBuiltins } from '../../sources/describe.ts';
import type { Context } from '../context.ts';
import { EXIT, formatJson } from '../runtime.ts';

export function run(_argument: undefined, { json }: { json?: boolean }, { library, stdout }: Context): number {
  const builtins = listBuiltins(library);
  const width = Math.max(...builtins.map(({ id }) => id.length));
  const rows = builtins.map(
    ({ id, format, description }) => `${id.padEnd(width)}  ${format.padEnd(7)}  ${description}\n`,
  );
  stdout(json ? formatJson(builtins) : rows.join(''));
  return EXIT.fine;
}
