import type { ArgumentList, Expression, Statement, Target } from './ast.ts';

export function argumentsOf({ positional, named, spread, spreadNamed }: ArgumentList): Expression[] {
  return [...positional, ...named.map(([, value]) => value), spread, spreadNamed].filter((part) => part !== undefined);
}

export function operandsOf(node: Expression): Expression[] {
  switch (node.kind) {
    case 'literal':
    case 'name':
      return [];
    case 'list':
    case 'tuple':
    case 'concat':
      return node.items;
    case 'dict':
      return node.entries.flat();
    case 'attribute':
      return [node.target];
    case 'item':
      return [node.target, node.key];
    case 'slice':
      return [node.target, ...node.bounds];
    case 'call':
      return [node.callee, ...argumentsOf(node.args)];
    case 'filter':
    case 'test':
      return [node.input, ...argumentsOf(node.args)];
    case 'sign':
    case 'not':
      return [node.operand];
    case 'arithmetic':
    case 'and':
    case 'or':
      return [node.left, node.right];
    case 'compare':
      return [node.first, ...node.rest.map(([, operand]) => operand)];
    case 'conditional':
      return node.otherwise ? [node.test, node.chosen, node.otherwise] : [node.test, node.chosen];
  }
}

export function visitExpression(node: Expression, visit: (node: Expression) => void): void {
  visit(node);
  for (const operand of operandsOf(node)) visitExpression(operand, visit);
}

/** The expressions in a statement's own tags. */
export function expressionsOf(node: Statement): Expression[] {
  switch (node.kind) {
    case 'text':
    case 'block':
      return [];
    case 'output':
    case 'set':
      return [node.value];
    case 'if':
      return node.branches.map(({ test }) => test);
    case 'for':
      return node.test ? [node.items, node.test] : [node.items];
    case 'set-block':
    case 'filter-block':
      return node.filters.flatMap(({ args }) => argumentsOf(args));
    case 'with':
      return node.bindings.map(([, value]) => value);
    case 'autoescape':
      return [node.enabled];
    case 'macro':
    case 'call-block': {
      const fallbacks = node.parameters.flatMap(([, fallback]) => fallback ?? []);
      return node.kind === 'macro' ? fallbacks : [node.call, ...fallbacks];
    }
    case 'include':
    case 'import':
    case 'from':
    case 'extends':
      return [node.template];
  }
}

export function bodiesOf(node: Statement): Statement[][] {
  if (node.kind === 'if') return [...node.branches.map(({ body }) => body), node.otherwise];
  if (node.kind === 'for') return [node.body, node.otherwise];
  return 'body' in node ? [node.body] : [];
}

export function visitStatements(body: readonly Statement[], visit: (node: Statement) => void): void {
  for (const node of body) {
    visit(node);
    for (const inner of bodiesOf(node)) visitStatements(inner, visit);
  }
}

export function leavesOf(target: Target): Exclude<Target, Target[]>[] {
  return Array.isArray(target) ? target.flatMap(leavesOf) : [target];
}

export function namesOf(target: Target): string[] {
  return leavesOf(target).filter((leaf) => typeof leaf === 'string');
}

/** The names that a statement defines for the statements after it. */
export function namesDefinedBy(node: Statement): string[] {
  if (node.kind === 'set' || node.kind === 'set-block') return namesOf(node.target);
  if (node.kind === 'from') return node.names.map(([, alias]) => alias);
  return node.kind === 'macro' ? [node.name] : node.kind === 'import' ? [node.alias] : [];
}
