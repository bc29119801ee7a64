import type { Effects } from './nodes.ts';

interface Binding {
  readonly name: string;
  /** The variable's index in the frame. It is -1 if Go's parser knows the name although it has no value at run time. */
  slot: number;
  readonly isElement: boolean;
  readonly shadows: Binding | undefined;
}

/** The variables of one template while it is parsed, and the effects of the branches that are open. */
export class Scope {
  slots = 0;
  /** Whether dot is an element of a `range`. */
  dotIsElement = false;
  loops = 0;
  private readonly bindings: Binding[] = [];
  private readonly byName = new Map<string, Binding | undefined>();
  private readonly open: { effects: Effects; firstSlot: number; isLoop: boolean }[] = [];

  constructor() {
    this.declare('$');
  }

  get mark(): number {
    return this.bindings.length;
  }

  declare(name: string, isElement = false): number {
    this.bind(name, this.slots, isElement);
    return this.slots++;
  }

  /**
   * Makes a name known without giving it a slot. Go's parser accepts a variable as soon as it has appeared before `:=`
   * or `=`.
   */
  mention(name: string): void {
    if (!this.byName.get(name)) this.bind(name, -1, false);
  }

  resolve(name: string): Pick<Binding, 'slot' | 'isElement'> | undefined {
    return this.byName.get(name);
  }

  /** Takes the variables declared since `mark` out of scope, and returns their names. */
  release(mark: number): string[] {
    const released = this.bindings.splice(mark).reverse();
    for (const { name, shadows } of released) this.byName.set(name, shadows);
    return released.map(({ name }) => name);
  }

  openBranch(isLoop: boolean): Effects {
    const effects: Effects = { assigns: new Map(), stores: [], breaks: false, continues: false };
    this.open.push({ effects, firstSlot: this.slots, isLoop });
    return effects;
  }

  closeBranch(): void {
    this.open.pop();
  }

  noteAssignment(slot: number, how: 'replace' | 'grow'): void {
    for (const { assigns } of this.branchesInside(slot)) if (assigns.get(slot) !== 'replace') assigns.set(slot, how);
  }

  noteStore(slot: number, key: string | undefined): void {
    for (const { stores } of this.branchesInside(slot)) stores.push({ slot, key });
  }

  noteJump(kind: 'break' | 'continue'): void {
    const loop = this.open.findLastIndex(({ isLoop }) => isLoop);
    for (const { effects } of this.open.slice(loop)) effects[kind === 'break' ? 'breaks' : 'continues'] = true;
  }

  private branchesInside(slot: number): Effects[] {
    return this.open.filter(({ firstSlot }) => slot >= 0 && slot < firstSlot).map(({ effects }) => effects);
  }

  private bind(name: string, slot: number, isElement: boolean): void {
    const binding = { name, slot, isElement, shadows: this.byName.get(name) };
    this.bindings.push(binding);
    this.byName.set(name, binding);
  }
}
