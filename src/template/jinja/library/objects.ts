/** The objects that templates make or are handed. */
import { type Deps, joinDeps } from '../../trace.ts';
import { equals } from '../values/compare.ts';
import { deepDeps, under } from '../values/origin.ts';
import { repr } from '../values/print.ts';
import {
  type Arguments,
  Callable,
  type Dict,
  fail,
  List,
  PyObject,
  type Traced,
  Undefined,
  type Value,
} from '../values/value.ts';

export class Namespace extends PyObject {
  readonly type = 'Namespace';
  readonly attributes: Dict;

  constructor(attributes: Dict) {
    super();
    this.attributes = attributes;
  }

  override attribute(name: string): Traced | undefined {
    return this.attributes.get(name);
  }

  override repr(): string {
    return `<Namespace ${repr(this.attributes)}>`;
  }
}

/** An object whose attributes are computed on use. */
export class Instance extends PyObject {
  readonly type: string;
  override readonly attribute: (name: string) => Traced | undefined;

  constructor(type: string, attribute: (name: string) => Traced | undefined) {
    super();
    this.type = type;
    this.attribute = attribute;
  }
}

export function callable(call: (args: Arguments) => Traced): Traced {
  return { value: new Callable(call) };
}

/** The `loop` of a `for`. */
export class Loop extends PyObject {
  readonly type = 'LoopContext';
  index = 0;
  private readonly items: readonly Traced[];
  private readonly depth: number;
  private readonly recurse: ((items: Traced) => Traced) | undefined;
  private lastSeen: { value: Value; deps: Deps } | undefined;

  constructor(items: readonly Traced[], depth: number, recurse: ((items: Traced) => Traced) | undefined) {
    super();
    this.items = items;
    this.depth = depth;
    this.recurse = recurse;
  }

  override attribute(name: string): Traced | undefined {
    const { index, items, depth } = this;
    const count = (number: number): Traced => ({ value: BigInt(number) });
    switch (name) {
      case 'index':
      case 'index0':
        return count(index + Number(name === 'index'));
      case 'revindex':
      case 'revindex0':
        return count(items.length - index - Number(name === 'revindex0'));
      case 'depth':
      case 'depth0':
        return count(depth + Number(name === 'depth'));
      case 'length':
        return count(items.length);
      case 'first':
        return { value: index === 0 };
      case 'last':
        return { value: index === items.length - 1 };
      case 'previtem':
        return items[index - 1] ?? { value: new Undefined('the loop has no previous item') };
      case 'nextitem':
        return items[index + 1] ?? { value: new Undefined('the loop has no next item') };
      case 'cycle':
        return callable(({ positional }) => positional[index % positional.length] ?? fail('"cycle" needs items'));
      case 'changed':
        return callable(({ positional }) => this.changed(positional));
    }
    return undefined;
  }

  private changed(values: readonly Traced[]): Traced {
    const before = this.lastSeen;
    const now = { value: new List([...values], 'tuple'), deps: deepDeps(...values) };
    this.lastSeen = now;
    return under({ value: !before || !equals(before.value, now.value) }, joinDeps(now.deps, before?.deps));
  }

  override call({ positional: [items] }: Arguments): Traced {
    if (!this.recurse) return fail('only a loop that is marked "recursive" can be called');
    return this.recurse(items ?? fail('"loop" needs the items to visit'));
  }

  override repr(): string {
    return `<LoopContext ${this.index + 1}/${this.items.length}>`;
  }
}
