/** Reproduces the order in which CPython lists a set, which is the order of the slots in its hash table. */
import { allocate, descend, step } from '../meter.ts';
import { abs, exactRatio } from './numbers.ts';
import { hashOf, isNumber, List, type Traced, type Value } from './value.ts';

const MODULUS = 2n ** 61n - 1n;
/** The hash of None, which is a constant since Python 3.12. */
const NONE_HASH = 0xfca86420n;
const [PRIME_1, PRIME_2, PRIME_5] = [11400714785074694791n, 14029467366897019727n, 2870177450012600261n];
const SMALLEST_TABLE = 8;
const NEIGHBOURS = 9;
/** What a removed member leaves in its slot. */
const GAP = 'gap';

export type SetOperator = 'union' | 'intersect' | 'difference' | 'symmetric_difference';

interface Member {
  item: Traced;
  /** Equal for values that are equal. */
  identity: unknown;
  hash: bigint;
}

function word(value: bigint): bigint {
  return BigInt.asUintN(64, value);
}

export function numberHash(value: boolean | bigint | number): bigint | undefined {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    return Number.isNaN(value) ? undefined : word(value > 0 ? 314_159n : -314_159n);
  }
  const [top, bottom] = typeof value === 'number' ? exactRatio(value) : [BigInt(value), 1n];
  // The modulus is 2^61 - 1, so 2^61 equals 1, and dividing by 2^k is the same as multiplying by 2^(61 - k).
  const size = (abs(top) << BigInt(61 - ((bottom.toString(2).length - 1) % 61))) % MODULUS;
  return word(top >= 0n ? size : size === 1n ? -2n : -size);
}

/** Undefined where the hash changes from run to run, as that of a string does. */
function pythonHash(value: Value): bigint | undefined {
  step(8);
  if (isNumber(value)) return numberHash(value);
  if (!(value instanceof List)) return value === null ? NONE_HASH : undefined;
  let sum = PRIME_5;
  for (const item of value.values()) {
    const hash = descend(() => pythonHash(item));
    if (hash === undefined) return undefined;
    const mixed = word(sum + hash * PRIME_2);
    sum = word(((mixed << 31n) | (mixed >> 33n)) * PRIME_1);
  }
  return word(sum + (BigInt(value.items.length) ^ PRIME_5 ^ 3_527_539n));
}

class Table {
  size = 0;
  private slots: (Member | typeof GAP | undefined)[] = new Array(SMALLEST_TABLE);
  /** The number of slots that hold a member or a gap. */
  private filled = 0;

  constructor(members: readonly Member[] = []) {
    for (const member of members) this.add(member);
  }

  members(): Member[] {
    step(this.slots.length);
    return this.slots.filter((slot) => typeof slot === 'object');
  }

  has(member: Member): boolean {
    return this.slots[this.search(member).index] !== undefined;
  }

  add(member: Member): void {
    const { index, gap } = this.search(member);
    if (this.slots[index]) return;
    this.slots[gap ?? index] = member;
    this.size++;
    if (gap === undefined && this.isCrowded(++this.filled)) this.rebuild(this.roomToGrow);
  }

  /** Removes a member, and returns whether it was there. */
  remove(member: Member): boolean {
    const { index } = this.search(member);
    if (!this.slots[index]) return false;
    this.slots[index] = GAP;
    this.size--;
    return true;
  }

  removeAll(other: Table): this {
    for (const member of other.members()) this.remove(member);
    if (this.filled - this.size > (this.slots.length - 1) >> 2) this.rebuild(this.roomToGrow);
    return this;
  }

  /**
   * Adds all members of another table. Like CPython, it resizes once in advance, and copies the slots as they are into
   * an empty table of the same size.
   */
  addAll(other: Table): this {
    if (this.isCrowded(this.filled + other.size)) this.rebuild((this.size + other.size) * 2);
    if (this.filled || this.slots.length !== other.slots.length) {
      for (const member of other.members()) this.add(member);
    } else [this.slots, this.size, this.filled] = [[...other.slots], other.size, other.filled];
    return this;
  }

  private get roomToGrow(): number {
    return this.size * (this.size > 50_000 ? 2 : 4);
  }

  private isCrowded(filled: number): boolean {
    return filled * 5 >= (this.slots.length - 1) * 3;
  }

  private rebuild(room: number): void {
    const members = this.members();
    let length = SMALLEST_TABLE;
    while (length <= room) length *= 2;
    allocate(length / 4);
    this.slots = new Array(length);
    this.filled = this.size;
    for (const member of members) this.slots[this.search(member).index] = member;
  }

  /** The slot of an equal member or else the first empty one, and the last gap on the way there. */
  private search({ hash, identity }: Member): { index: number; gap: number | undefined } {
    const { length } = this.slots;
    let gap: number | undefined;
    let start = 0;
    for (let rest = hash, base = 0; ; rest >>= 5n, base = start * 5 + 1) {
      step(8);
      start = (base + Number(rest % BigInt(length))) % length;
      for (let index = start; index <= (start + NEIGHBOURS < length ? start + NEIGHBOURS : start); index++) {
        const slot = this.slots[index];
        if (slot === GAP) gap = index;
        else if (!slot || slot.identity === identity) return { index, gap };
      }
    }
  }
}

function tableOf(items: readonly Traced[]): Table | undefined {
  const members = items.map((item) => ({ item, identity: hashOf(item.value), hash: pythonHash(item.value) }));
  return members.every((member): member is Member => member.hash !== undefined) ? new Table(members) : undefined;
}

const OPERATIONS: Record<SetOperator, (left: Table, right: Table) => Table> = {
  union: (left, right) => new Table().addAll(left).addAll(right),
  intersect: (left, right) => {
    const [small, large] = left.size < right.size ? [left, right] : [right, left];
    return new Table(small.members().filter((member) => large.has(member)));
  },
  difference: (left, right) =>
    left.size >> 2 > right.size
      ? new Table().addAll(left).removeAll(right)
      : new Table(left.members().filter((member) => !right.has(member))),
  symmetric_difference: (left, right) => {
    const result = new Table().addAll(right);
    for (const member of left.members()) if (!result.remove(member)) result.add(member);
    return result;
  },
};

/** Both lists as sets, combined. Undefined where the order is not the same in every run. All items must be hashable. */
export function inHashOrder(
  operator: SetOperator,
  left: readonly Traced[],
  right: readonly Traced[],
): Traced[] | undefined {
  const [a, b] = [tableOf(left), tableOf(right)];
  return (
    a &&
    b &&
    OPERATIONS[operator](a, b)
      .members()
      .map(({ item }) => item)
  );
}

/** Undefined where the order is not the same in every run. */
export function asSet(items: readonly Traced[]): Traced[] | undefined {
  return tableOf(items)
    ?.members()
    .map(({ item }) => item);
}
