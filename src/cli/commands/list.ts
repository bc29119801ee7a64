import { CATALOG } from '../../sources/catalog.ts';
import { listBuiltins } from '../../sources/describe.ts';
import type { Context } from '../context.ts';
import { EXIT, formatJson } from '../runtime.ts';

interface ListOptions {
  json?: boolean;
  catalog?: boolean;
}

export function run(_argument: undefined, { json, catalog }: ListOptions, { library, stdout }: Context): number {
  if (catalog) {
    const entries = CATALOG.map(({ keywords, origins, ...shown }) => shown);
    const rows = entries.map(({ id, version, description, retired }) => [
      id,
      version,
      `${retired ? 'Retired. ' : ''}${description}`,
    ]);
    stdout(json ? formatJson(entries) : formatRows(rows));
  } else {
    const builtins = listBuiltins(library);
    stdout(
      json
        ? formatJson(builtins)
        : formatRows(builtins.map(({ id, format, description }) => [id, format, description])),
    );
  }
  return EXIT.fine;
}

function formatRows(rows: string[][]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(widthOf(column)))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}
