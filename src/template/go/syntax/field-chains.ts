import type { Operand, Pipeline, Statement, Tree } from './nodes.ts';

/** The chains of fields that start with `prefix`, on dot or on a variable, each once and without the prefix. */
export function fieldChains(trees: readonly Tree[], prefix: readonly string[]): string[][] {
  const chains = new Map<string, string[]>();

  function visitOperand(node: Operand): void {
    if (node.kind === 'pipeline') visitPipeline(node);
    if (node.kind !== 'chain') return;
    if (node.receiver?.kind === 'pipeline') {
      visitPipeline(node.receiver);
    } else if (node.fields.length > prefix.length && prefix.every((name, index) => node.fields[index] === name)) {
      chains.set(node.fields.join('.'), node.fields.slice(prefix.length));
    }
  }

  function visitPipeline({ commands }: Pipeline): void {
    for (const { head, args } of commands) [head, ...args].forEach(visitOperand);
  }

  function visit(node: Statement): void {
    if ('pipeline' in node && node.pipeline) visitPipeline(node.pipeline);
    if ('body' in node) [...node.body, ...(node.otherwise ?? [])].forEach(visit);
  }

  for (const { body } of trees) body.forEach(visit);
  return [...chains.values()];
}
