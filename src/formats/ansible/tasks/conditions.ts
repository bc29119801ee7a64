import { List, type Value } from '../../../template/jinja/index.ts';

const HOST_NAMES = new Set(['inventory_hostname', 'group_names']);
const OF_HOSTS = /^(ansible_\w+|inventory_hostname\w*|group_names|groups|hostvars)$/;
/** Matches a condition that picks the first or last host of a group. It is true for some host in any inventory. */
const FIRST_HOST = /^inventory_hostname *== *groups\S+( *\| *(first|last))?$/;

/**
 * Keeps the parts of a `when` that can be decided here. A part that only picks the host to run on is dropped, since it
 * is true for some host. A part that needs a result from a host is dropped too, and sets `asksHost`.
 */
export function readConditions(
  when: Value | undefined,
  answers: ReadonlySet<string>,
): { plain: Value[]; asksHost: boolean } {
  const clauses = clausesOf(when);
  const asks = (clause: Value): boolean => namesIn(clause).some((name) => answers.has(name));
  const picks = (clause: Value): boolean => namesIn(clause).some((name) => HOST_NAMES.has(name));
  return { plain: clauses.filter((clause) => !asks(clause) && !picks(clause)), asksHost: clauses.some(asks) };
}

/**
 * The clauses of a check that depend on values alone. Those that need a fact are skipped, because a real run would have
 * the fact.
 */
export function checkableClauses(
  when: Value | undefined,
  answers: ReadonlySet<string>,
): { clauses: Value[]; isWhole: boolean } {
  const all = clausesOf(when).filter((clause) => !FIRST_HOST.test(String(clause)));
  const clauses = all.filter((clause) => !namesIn(clause).some((name) => answers.has(name) || OF_HOSTS.test(name)));
  return { clauses, isWhole: clauses.length === all.length };
}

function clausesOf(when: Value | undefined): Value[] {
  const listed = when instanceof List ? when.values() : when === undefined || when === null ? [] : [when];
  return listed.flatMap((clause): Value[] => (typeof clause === 'string' ? conjuncts(clause) : [clause]));
}

function namesIn(clause: Value): string[] {
  return typeof clause === 'string' ? (clause.replace(/'[^']*'|"[^"]*"/g, '').match(/(?<![.\w])\w+/g) ?? []) : [];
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
