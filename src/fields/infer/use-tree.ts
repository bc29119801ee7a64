import type { Path } from '../../data/path.ts';
import { EACH, type Use } from '../../template/use.ts';

/** The uses of one value, and of the values within it. */
export class UseTree {
  readonly uses: Use[] = [];
  readonly children = new Map<string | number, UseTree>();

  static of(uses: readonly Use[]): UseTree {
    const root = new UseTree();
    for (const use of uses) {
      let node = root;
      for (const step of use.path) {
        const child = node.children.get(step) ?? new UseTree();
        node.children.set(step, child);
        node = child;
      }
      node.uses.push(use);
    }
    return root;
  }

  /** The nodes that apply to one key or index: its own node, and that of any loop over all members. */
  membersAt(step: string | number): UseTree[] {
    const steps = typeof step === 'string' ? [step, EACH] : [EACH];
    return steps.flatMap((key) => this.children.get(key) ?? []);
  }

  /** The uses of a value, of its members, and of any parent that is printed whole. Each node gives at most `limit`. */
  touching(path: Path, limit: number): Use[] {
    const found: Use[] = [];
    let nodes: UseTree[] = [this];
    for (const step of path) {
      for (const { uses } of nodes) found.push(...uses.filter(({ how }) => how !== 'tested').slice(0, limit));
      nodes = nodes.flatMap((node) => node.membersAt(step));
    }
    for (const node of nodes) {
      if (found.length > limit * 4) break;
      const printing = node.uses.filter(({ how }) => how !== 'tested');
      found.push(...(printing.length ? printing : node.uses).slice(0, limit));
      nodes.push(...node.children.values());
    }
    return found;
  }
}
