/** Guesses at the type of a variable from what is done to it. */
import type { Expression } from './syntax/ast.ts';
import { Dict, List, type Value } from './values/value.ts';

export type UseType = 'string' | 'boolean' | 'number' | 'array' | 'object';

function byName(groups: Partial<Record<UseType, string>>): ReadonlyMap<string, UseType> {
  return new Map(
    Object.entries(groups).flatMap(([type, names]) => names.split(' ').map((name) => [name, type as UseType])),
  );
}

const INPUT_TYPES = {
  filter: byName({
    boolean: 'bool ternary',
    number: 'int float round abs pow root log',
    array:
      'join first last map select reject selectattr rejectattr sort unique union intersect difference flatten zip product min max sum items2dict groupby batch',
    object: 'combine dict2items dictsort items',
    string:
      'upper trim replace split regex_replace regex_search regex_findall b64encode b64decode indent basename dirname urlsplit from_json from_yaml ipwrap',
  }),
  test: byName({ string: 'version version_compare match search regex', number: 'odd even divisibleby' }),
};
const RECEIVER_TYPES = byName({
  object: 'items keys values get update',
  array: 'append extend',
  string: 'split splitlines startswith endswith strip lstrip rstrip lower upper replace format',
});

export function inputTypeOf(kind: 'filter' | 'test', name: string): UseType | undefined {
  return INPUT_TYPES[kind].get(name);
}

export function receiverTypeOf(method: string): UseType | undefined {
  return RECEIVER_TYPES.get(method);
}

/** The value of an expression that is made of literals alone. */
export function literalOf(node: Expression): Value | undefined {
  if (node.kind === 'literal') return node.value;
  if (node.kind === 'list' || node.kind === 'tuple') {
    const items = node.items.map(literalOf);
    return items.every((item) => item !== undefined) ? List.of(items) : undefined;
  }
  if (node.kind !== 'dict') return undefined;
  const pairs = node.entries.map(([key, item]) => [key.kind === 'literal' ? key.value : undefined, literalOf(item)]);
  return pairs.every((pair): pair is [Value, Value] => !pair.includes(undefined)) ? Dict.of(pairs) : undefined;
}

export function typeOfLiteral(value: Value | undefined): UseType | undefined {
  if (value instanceof List) return 'array';
  if (value instanceof Dict) return 'object';
  if (typeof value === 'bigint' || typeof value === 'number') return 'number';
  return typeof value === 'string' ? 'string' : typeof value === 'boolean' ? 'boolean' : undefined;
}
