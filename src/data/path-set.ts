import { isObject, type Json } from './json.ts';
import { formatPath, type Path } from './path.ts';

interface Branch {
  ends: boolean;
  children: Map<string | number, Branch>;
}

/**
 * A set of paths, stored as a tree so that a query takes time in proportion to its path, not to the size of the set.
 */
export class PathSet {
  private readonly root: Branch = { ends: false, children: new Map() };

  constructor(paths: Iterable<Path>) {
    for (const path of paths) {
      let branch = this.root;
      for (const step of path) {
        const child = branch.children.get(step) ?? { ends: false, children: new Map() };
        branch.children.set(step, child);
        branch = child;
      }
      branch.ends = true;
    }
  }

  /** Whether the set holds this path or one of its ancestors. */
  covers(path: Path): boolean {
    return this.follow(path)?.ends ?? false;
  }

  overlaps(path: Path): boolean {
    const branch = this.follow(path);
    return branch !== undefined && (branch.ends || branch.children.size > 0);
  }

  /** Walks down the tree along a path, and stops early at a node where one of the set's paths ends. */
  private follow(path: Path): Branch | undefined {
    let branch: Branch | undefined = this.root;
    for (const step of path) {
      if (!branch || branch.ends) break;
      branch = branch.children.get(step);
    }
    return branch;
  }
}

export interface Leaf {
  path: Path;
  value: Json;
}

/** Every leaf of a value, that is, each value with no others inside it. With `whole-lists`, a list is a leaf too. */
export function leavesOf(value: Json, lists: 'whole-lists' | 'list-items', path: Path = []): Leaf[] {
  const entersList = Array.isArray(value) && lists === 'list-items';
  const children = isObject(value) ? Object.entries(value) : entersList ? [...value.entries()] : [];
  if (!children.length) return path.length ? [{ path, value }] : [];
  return children.flatMap(([step, child]) => leavesOf(child, lists, [...path, step]));
}

export function uniquePaths(paths: readonly Path[]): Path[] {
  return [...new Map(paths.map((path) => [formatPath(path), path])).values()];
}
