import type { Command, Operand, Pipeline, Statement, Tree } from './nodes.ts';

/** The field names that lead to a value, such as `['Values', 'a']`. It is empty if nothing is known about the value. */
type Chain = string[];

const MAX_LENGTH = 100;

/**
 * Finds the distinct field chains that templates use below `prefix`, without running them. It follows `with`,
 * variables, and functions that look up a constant key. It does not follow calls of templates, so `.context.Values.a`
 * is simply taken for `.Values.a`.
 */
export function fieldChains(trees: readonly Tree[], prefix: readonly string[]): Chain[] {
  const found = new Map<string, Chain>();
  let variables: Chain[] = [];

  function record(chain: Chain): Chain {
    const start = chain.findIndex((_, at) => prefix.every((name, index) => chain[at + index] === name));
    // The prefix may follow at most one other field. A longer chain, such as `.Subcharts.name.Values`, leads to other
    // data.
    const rest = start === 0 || start === 1 ? chain.slice(start + prefix.length) : [];
    if (rest.length) found.set(JSON.stringify(rest), rest);
    return chain;
  }

  function followOperand(dot: Chain, node: Operand): Chain {
    if (node.kind === 'dot') return dot;
    if (node.kind === 'variable') return variables[node.slot] ?? [];
    if (node.kind === 'pipeline') return followPipeline(dot, node);
    if (node.kind !== 'chain') return [];
    const holder = node.receiver ? followOperand(dot, node.receiver) : dot;
    return record([...holder, ...node.fields.filter((name) => name !== 'AsMap')]);
  }

  function followCommand(dot: Chain, { head, args }: Command, piped: Chain | undefined): Chain {
    const chains = args.map((arg) => followOperand(dot, arg));
    if (head.kind !== 'identifier') return followOperand(dot, head);
    if (piped) chains.push(piped);
    const [first = [], last = []] = [chains[0], chains.at(-1)];
    switch (head.name) {
      case 'index':
      case 'get':
      case 'hasKey':
        return lookUp(first, args.slice(1));
      case 'dig':
        return lookUp(last, args.slice(0, chains.length - 2));
      case 'default':
      case 'required':
      case 'deepCopy':
        return last;
      case 'merge':
        return chains.length === 2 && !first.length ? last : [];
      default:
        return [];
    }
  }

  function lookUp(holder: Chain, keys: Operand[]): Chain {
    const names = keys.map((key) => (key.kind === 'constant' ? key.item.value : undefined));
    const known = names.findIndex((name) => typeof name !== 'string');
    const chain = record([...holder, ...(names.slice(0, known === -1 ? undefined : known) as string[])]);
    return known === -1 ? chain : [];
  }

  function followPipeline(dot: Chain, { commands, targets, assigns }: Pipeline, isRange = false): Chain {
    const chain = commands.reduce((piped: Chain | undefined, command) => followCommand(dot, command, piped), undefined);
    // A chain is no longer followed once it is too long, which repeating `$a := $a.x` would cause.
    const kept = chain && !isRange && chain.length < MAX_LENGTH ? chain : [];
    for (const { slot } of targets) variables[slot] = assigns ? [] : kept;
    return kept;
  }

  function visit(dot: Chain, body: Statement[]): void {
    for (const node of body) {
      const chain =
        'pipeline' in node && node.pipeline ? followPipeline(dot, node.pipeline, node.kind === 'range') : [];
      if (!('body' in node)) continue;
      visit(node.kind === 'if' ? dot : chain, node.body);
      visit(dot, node.otherwise ?? []);
    }
  }

  for (const { body } of trees) {
    variables = [];
    visit([], body);
  }
  return [...found.values()];
}
