import type { Finding } from '../../../data/finding.ts';
import { isObject, type Json, type JsonObject, setKey } from '../../../data/json.ts';
import { formatPath, type Path } from '../../../data/path.ts';
import { UNAPPLIED } from '../field-tree.ts';
import type { Row, RowShape } from './use-rows.ts';

/** `blank` is the value of a key that has been given none yet. `claimed` are the keys that have fields of their own. */
export function mapShape(blank: Json, claimed: readonly string[]): RowShape {
  return {
    toRows: (value) => (isObject(value) ? Object.entries(value).map(([key, item]) => ({ key, value: item })) : []),
    toValue: (rows) => {
      const map: JsonObject = {};
      for (const { key, value } of rows) {
        if (key === '' || Object.hasOwn(map, key) || claimed.includes(key)) continue;
        setKey(map, key, value === undefined ? blank : value);
      }
      return map;
    },
    check: (rows, path) =>
      rows.flatMap(({ key }, position): Finding[] =>
        isLeftOut(rows, position, claimed)
          ? [{ severity: 'error', rule: UNAPPLIED, inKey: true, ...whyLeftOut(path, key, position, claimed) }]
          : [],
      ),
  };
}

/** Whether a row holds something that cannot enter the map. */
export function isLeftOut(rows: Row[], position: number, claimed: readonly string[]): boolean {
  const { key, value } = rows[position] as Row;
  if (key === '') return value !== undefined;
  return claimed.includes(key) || rows.findIndex((row) => row.key === key) < position;
}

function whyLeftOut(
  map: Path,
  key: string,
  position: number,
  claimed: readonly string[],
): Pick<Finding, 'message' | 'fix' | 'field'> {
  const field = [...map, key];
  if (claimed.includes(key)) {
    const message = `${formatPath(field)} has a field of its own, so its row is not applied.`;
    // The key's own path would lead to that other field, and not to the row.
    return { message, fix: 'Remove the row, and search the form for that key.', field: map };
  }
  if (key === '') {
    const message = `Row ${position + 1} of ${formatPath(map)} has no key, so it is not applied.`;
    return { message, fix: 'Give it a key, or remove it.', field };
  }
  const message = `${formatPath(map)} has the key "${key}" twice, so the second row is not applied.`;
  return { message, fix: 'Rename or remove one of them.', field };
}
