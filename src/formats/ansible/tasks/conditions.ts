import { List, type Value } from '../../../template/jinja/index.ts';

const HOST_NAMES = new Set(['inventory_hostname', 'group_names']);

/**
 * Splits a `when` into what can be decided here. A part that picks the host to run on holds for some host, so it goes.
 * A part that needs a host's answer goes too, and `asksHost` says so.
 */
export function readConditions(
  when: Value | undefined,
  answers: ReadonlySet<string>,
): { plain: Value[]; asksHost: boolean } {
  const clauses = when instanceof List ? when.values() : when === undefined || when === null ? [] : [when];
  const plain: Value[] = [];
  let asksHost = false;
  for (const part of clauses.flatMap((clause): Value[] =>
    typeof clause === 'string' ? conjuncts(clause) : [clause],
  )) {
    const names = typeof part === 'string' ? (part.replace(/'[^']*'|"[^"]*"/g, '').match(/(?<![.\w])\w+/g) ?? []) : [];
    if (names.some((name) => answers.has(name))) asksHost = true;
    else if (!names.some((name) => HOST_NAMES.has(name))) plain.push(part);
  }
  return { plain, asksHost };
}

/** The operands of an expression that is nothing but a chain of `and`. */
function conjuncts(expression: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of expression.matchAll(/'[^']*'|"[^"]*"|[()[\]{}]|\b(?:and|or|if)\b/g)) {
    if (/^[([{]$/.test(token)) depth++;
    else if (/^[)\]}]$/.test(token)) depth--;
    else if (depth === 0 && (token === 'or' || token === 'if')) return [expression];
    else if (depth === 0 && token === 'and') {
      parts.push(expression.slice(start, index).trim());
      start = index + token.length;
    }
  }
  return [...parts, expression.slice(start).trim()];
}
