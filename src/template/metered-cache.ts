import { LRUCache } from 'lru-cache';
import type { Budget } from './budget.ts';

interface Entry<T> {
  value: T;
  /** What it cost to make the value. */
  steps: number;
  paidBy: WeakSet<Budget>;
}

const KEY_CHARACTERS_PER_STEP = 64;
/** The memory of an entry apart from its key and value, in the unit of `maxSize`. */
const ENTRY_SIZE = 200;

/**
 * A cache that saves time but never steps. Each budget pays once for an entry, and pays what it cost to make, even if
 * an earlier render made it. Whether a template hits the step limit thus does not depend on what ran before it.
 */
export class MeteredCache<T> {
  private readonly entries: LRUCache<string, Entry<T>>;

  /**
   * `max` limits the number of entries. `maxSize` limits their memory, which is estimated as the length of each key
   * plus the steps that its value cost.
   */
  constructor(limit: { max: number } | { maxSize: number }) {
    const sizeCalculation = ({ steps }: Entry<T>, key: string): number => ENTRY_SIZE + key.length + Math.ceil(steps);
    this.entries = new LRUCache('max' in limit ? limit : { ...limit, sizeCalculation });
  }

  /** The cached value, or else the result of `make`, which must charge its work to the same budget. */
  get(budget: Budget, key: string, make: () => T): T {
    budget.step(key.length / KEY_CHARACTERS_PER_STEP);
    let entry = this.entries.get(key);
    if (!entry) {
      const before = budget.spent;
      const value = make();
      entry = { value, steps: budget.spent - before, paidBy: new WeakSet() };
      this.entries.set(key, entry);
    } else if (!entry.paidBy.has(budget)) {
      budget.step(entry.steps);
    }
    entry.paidBy.add(budget);
    return entry.value;
  }
}
