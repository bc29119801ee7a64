import type { Path } from '../../data/path.ts';
import type { Place } from './place.ts';

/**
 * How much of a value a template looked at. `self` is a scalar's value, or only the fact that it is a map or a list.
 * `members` adds which keys or how many items it has, and `whole` is everything inside it.
 */
type Extent = 'self' | 'members' | 'whole';

interface ReadNode {
  extent: Extent;
  children: Map<string | number, ReadNode> | undefined;
}

/** What one run looked at in the values. */
export class Reads {
  private readonly root: ReadNode = { extent: 'self', children: undefined };
  private readonly nodes = new Map<Place, ReadNode>();
  private listed: readonly Path[] | undefined;

  addMember(place: Place, key: string | number): void {
    childOf(this.nodeAt(place), key);
  }

  add(place: Place, extent: Extent): void {
    const node = this.nodeAt(place);
    if (node.extent !== 'whole' && extent !== 'self') node.extent = extent;
  }

  /**
   * Whether the run might give another result after a change to the values. `changed` is the deepest path at which they
   * differ: a scalar, a key that was added or removed, a value of another type, or a list of another length.
   */
  affectedBy(changed: Path): boolean {
    let node: ReadNode | undefined = this.root;
    for (let depth = 0; depth < changed.length; depth++) {
      if (node.extent === 'whole' || (node.extent === 'members' && depth === changed.length - 1)) return true;
      node = node.children?.get(changed[depth] as string | number);
      if (!node) return false;
    }
    return true;
  }

  /**
   * The paths that the run read: a change that overlaps none of them has no effect. This is coarser than `affectedBy`.
   * Call it only after the run has ended.
   */
  paths(): readonly Path[] {
    if (this.listed) return this.listed;
    const paths: Path[] = [];
    const visit = (node: ReadNode, path: Path): void => {
      if (node.extent !== 'self' || (!node.children && path.length)) paths.push(path);
      // What was read by name is listed within a whole too, since that tells which keys the templates know.
      for (const [key, child] of node.children ?? []) visit(child, [...path, key]);
    };
    visit(this.root, []);
    this.listed = paths;
    return paths;
  }

  private nodeAt(place: Place): ReadNode {
    if (!place.parent) return this.root;
    let node = this.nodes.get(place);
    if (!node) {
      node = childOf(this.nodeAt(place.parent), place.key);
      this.nodes.set(place, node);
    }
    return node;
  }
}

function childOf(node: ReadNode, key: string | number): ReadNode {
  node.children ??= new Map();
  let child = node.children.get(key);
  if (!child) {
    child = { extent: 'self', children: undefined };
    node.children.set(key, child);
  }
  return child;
}
