/** What the evaluator needs to know about a statement before it runs it. Each answer is cached with the syntax tree. */
import { MUTATORS } from '../library/collection-methods.ts';
import type { Expression, Statement, StatementOf, Target } from '../syntax/ast.ts';
import { bodiesOf, expressionsOf, leavesOf, namesDefinedBy, visitExpression, visitStatements } from '../syntax/walk.ts';

function remembered<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const answers = new WeakMap<Key, T>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, compute(key));
    return answers.get(key) as T;
  };
}

/** The names that a body uses in its own frame, outside any loop, macro or block in it. */
export interface Symbols {
  /** The names that the body reads before it sets them. Jinja evaluates all of these when it enters the frame. */
  loads: Expression[];
  /**
   * Every name that the body uses. A name is `unset` if the body is sure to set it before reading it. Until it is set,
   * such a name hides a variable of the same name.
   */
  names: Map<string, 'variable' | 'unset'>;
}

export const symbolsOf = remembered((body: readonly Statement[]): Symbols => {
  const { loads, names }: Symbols = { loads: [], names: new Map() };
  const visit = (node: Statement, isSure: boolean): void => {
    const own = node.kind === 'for' ? [node.items] : node.kind === 'macro' ? [] : expressionsOf(node);
    for (const expression of own) {
      visitExpression(expression, (inner) => {
        if (inner.kind !== 'name' || names.has(inner.name)) return;
        names.set(inner.name, 'variable');
        loads.push(inner);
      });
    }
    if (node.kind === 'if') for (const inner of bodiesOf(node).flat()) visit(inner, false);
    for (const name of namesDefinedBy(node)) if (!names.has(name)) names.set(name, isSure ? 'unset' : 'variable');
  };
  for (const node of body) visit(node, true);
  return { loads, names };
});

/** Every name in a body, at any depth. */
export const namesMentionedIn = remembered((body: readonly Statement[]): ReadonlySet<string> => {
  const names = new Set<string>();
  visitStatements(body, (node) => {
    for (const expression of expressionsOf(node)) {
      visitExpression(expression, (inner) => inner.kind === 'name' && names.add(inner.name));
    }
  });
  return names;
});

/**
 * Whether a `for` defines `loop`. Jinja does so only if the body may use it, so an included template may find no
 * `loop`, or that of an outer `for`.
 */
export const definesLoop = remembered(({ body, recursive }: StatementOf<'for'>): boolean => {
  let hasScopedBlock = false;
  visitStatements(body, (node) => {
    hasScopedBlock ||= node.kind === 'block' && node.scoped;
  });
  return recursive || hasScopedBlock || namesMentionedIn(body).has('loop');
});

interface Effects {
  /** The targets that the statement may assign to, as far as they are still visible after it. */
  assigned: Exclude<Target, Target[]>[];
  /** The lists and dicts that the statement may change by calling their methods. */
  changed: Expression[];
  prints: 'nothing' | 'lines' | 'text';
}

/**
 * The side effects that an `if` or a `for` can have. The trace makes them depend on its condition, even if none of them
 * happens.
 */
export const effectsOf = remembered((statement: Statement): Effects => {
  const effects: Effects = { assigned: [], changed: [], prints: printsOf(statement) };
  const visit = (node: Statement, sameFrame: boolean): void => {
    const leaves = node.kind === 'set' || node.kind === 'set-block' ? leavesOf(node.target) : [];
    for (const leaf of leaves) if (sameFrame || typeof leaf !== 'string') effects.assigned.push(leaf);
    for (const expression of expressionsOf(node)) {
      visitExpression(expression, (inner) => {
        const callee = inner.kind === 'call' ? inner.callee : undefined;
        if (callee?.kind === 'attribute' && MUTATORS.has(callee.name)) effects.changed.push(callee.target);
      });
    }
    for (const inner of bodiesOf(node).flat()) visit(inner, sameFrame && node.kind === 'if');
  };
  visit(statement, true);
  return effects;
});

function printsOf(node: Statement): Effects['prints'] {
  switch (node.kind) {
    case 'text':
      return node.text.slice(node.text.lastIndexOf('\n') + 1).trim() !== ''
        ? 'text'
        : node.text.includes('\n')
          ? 'lines'
          : 'nothing';
    case 'output':
    case 'include':
    case 'call-block':
      return 'text';
    case 'set-block':
    case 'macro':
      return 'nothing';
  }
  const endings = bodiesOf(node).map((body) => body.map(printsOf).findLast((prints) => prints !== 'nothing'));
  return endings.includes('text') ? 'text' : endings.includes('lines') ? 'lines' : 'nothing';
}
