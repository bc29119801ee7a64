/**
 * A backtracking matcher for the patterns that RE2 cannot run. Each move is charged to the budget, which stops a
 * runaway pattern.
 */
import { allocate, step } from '../meter.ts';
import { fail } from '../values/value.ts';
import { type Node, type Pattern, widthOf } from './parse.ts';

/** The start and the end of each group, the whole match first; -1 for a group that took no part. */
export type Offsets = number[];

type Instruction =
  | Extract<Node, { kind: 'character' | 'anchor' | 'reference' }>
  /** Goes on at `first`, and at `second` if that fails. */
  | { kind: 'fork'; first: number; second: number }
  | { kind: 'jump'; to: number }
  | { kind: 'jump-unless-matched'; index: number; to: number }
  | { kind: 'save'; slot: number }
  /** Leaves a loop whose turn matched nothing. */
  | { kind: 'leave-if-still'; slot: number; to: number }
  | { kind: 'inner'; program: Instruction[]; back: number; negated: boolean; consumes: boolean };

export class Backtracker {
  private readonly program: Instruction[] = [];
  private readonly groupSlots: number;
  private slotCount: number;

  constructor({ root, groupCount }: Pattern) {
    this.groupSlots = 2 * (groupCount + 1);
    this.slotCount = this.groupSlots;
    this.emit(root, this.program);
  }

  /** A match that starts exactly at `start`, and ends no earlier than `leastEnd`. */
  matchAt(text: string, start: number, leastEnd: number): Offsets | undefined {
    step(2 + this.slotCount / 8);
    const slots = new Array<number>(this.slotCount).fill(-1);
    const end = run(this.program, text, start, leastEnd, slots);
    return end === -1 ? undefined : [start, end, ...slots.slice(2, this.groupSlots)];
  }

  private emit(node: Node, program: Instruction[]): void {
    allocate(4);
    switch (node.kind) {
      case 'sequence':
        for (const part of node.parts) this.emit(part, program);
        break;
      case 'choice':
        this.emitChoice(node.parts, program);
        break;
      case 'group':
        program.push({ kind: 'save', slot: 2 * node.index });
        this.emit(node.body, program);
        program.push({ kind: 'save', slot: 2 * node.index + 1 });
        break;
      case 'conditional': {
        const test = { kind: 'jump-unless-matched' as const, index: node.index, to: 0 };
        const exit = { kind: 'jump' as const, to: 0 };
        program.push(test);
        this.emit(node.parts[0], program);
        test.to = program.push(exit);
        this.emit(node.parts[1], program);
        exit.to = program.length;
        break;
      }
      case 'repeat':
        this.emitRepeat(node, program);
        break;
      case 'atomic':
      case 'look': {
        const [min, max] = node.kind === 'look' && node.behind ? widthOf(node.body) : [0, 0];
        if (min !== max) fail('a look-behind in a regular expression must have one fixed length');
        const inner: Instruction[] = [];
        this.emit(node.body, inner);
        const negated = node.kind === 'look' && node.negated;
        program.push({ kind: 'inner', program: inner, back: min, negated, consumes: node.kind === 'atomic' });
        break;
      }
      default:
        program.push(node);
    }
  }

  private emitChoice(parts: readonly Node[], program: Instruction[]): void {
    const exits = parts.slice(0, -1).map((part) => {
      const fork = { kind: 'fork' as const, first: program.length + 1, second: 0 };
      const exit = { kind: 'jump' as const, to: 0 };
      program.push(fork);
      this.emit(part, program);
      fork.second = program.push(exit);
      return exit;
    });
    this.emit(parts.at(-1) as Node, program);
    for (const exit of exits) exit.to = program.length;
  }

  private emitRepeat({ body, min, max, lazy }: Extract<Node, { kind: 'repeat' }>, program: Instruction[]): void {
    for (let turn = 0; turn < min; turn++) this.emit(body, program);
    const slot = widthOf(body)[0] === 0 ? this.slotCount++ : undefined;
    const patches: (() => void)[] = [];
    for (let turn = 0; turn < (max === Infinity ? 1 : max - min); turn++) {
      const start = program.length;
      const fork = { kind: 'fork' as const, first: start + 1, second: start + 1 };
      const leave = { kind: 'leave-if-still' as const, slot: slot ?? 0, to: 0 };
      program.push(fork);
      if (slot !== undefined) program.push({ kind: 'save', slot });
      this.emit(body, program);
      if (slot !== undefined) program.push(leave);
      if (max === Infinity) program.push({ kind: 'jump', to: start });
      patches.push(() => {
        fork[lazy ? 'first' : 'second'] = program.length;
        leave.to = program.length;
      });
    }
    for (const patch of patches) patch();
  }
}

export function characterAt(text: string, at: number): string {
  return (text.codePointAt(at) ?? 0) > 0xffff ? text.slice(at, at + 2) : text.charAt(at);
}

function characterBefore(text: string, at: number): string {
  return (text.codePointAt(at - 2) ?? 0) > 0xffff ? text.slice(at - 2, at) : text.charAt(at - 1);
}

function isAt({ anchor, word }: Extract<Node, { kind: 'anchor' }>, text: string, at: number): boolean {
  switch (anchor) {
    case 'start':
      return at === 0;
    case 'end':
      return at === text.length;
    case 'end-or-last-newline':
      return at === text.length || (at === text.length - 1 && text[at] === '\n');
    case 'line-start':
      return at === 0 || text[at - 1] === '\n';
    case 'line-end':
      return at === text.length || text[at] === '\n';
    default:
      return (word.test(characterBefore(text, at)) !== word.test(characterAt(text, at))) === (anchor === 'boundary');
  }
}

/**
 * Returns the offset at which the match ends, or -1. The backtracking stack holds pairs: an instruction and an offset
 * to resume at, or a capture slot (as a negative number) and its old value.
 */
function run(program: readonly Instruction[], text: string, start: number, leastEnd: number, slots: number[]): number {
  const stack: number[] = [];
  let next = 0;
  let at = start;
  const save = (slot: number, value: number): void => {
    step(2);
    stack.push(-1 - slot, slots[slot] as number);
    slots[slot] = value;
  };
  for (;;) {
    step();
    const instruction = program[next++];
    let passed = true;
    switch (instruction?.kind) {
      case undefined:
        if (at >= leastEnd) return at;
        passed = false;
        break;
      case 'character': {
        const character = characterAt(text, at);
        passed = character !== '' && instruction.matches.test(character);
        at += character.length;
        break;
      }
      case 'anchor':
        passed = isAt(instruction, text, at);
        break;
      case 'reference': {
        const [from = -1, to = -1] = slots.slice(2 * instruction.index, 2 * instruction.index + 2);
        step(Math.abs(to - from) / 8);
        const [wanted, found] = [text.slice(from, to), text.slice(at, at + to - from)];
        passed =
          to !== -1 && (wanted === found || (instruction.ignoresCase && wanted.toLowerCase() === found.toLowerCase()));
        at += to - from;
        break;
      }
      case 'fork':
        stack.push(instruction.second, at);
        next = instruction.first;
        break;
      case 'jump':
        next = instruction.to;
        break;
      case 'jump-unless-matched':
        if (slots[2 * instruction.index + 1] === -1) next = instruction.to;
        break;
      case 'save':
        save(instruction.slot, at);
        break;
      case 'leave-if-still':
        if (slots[instruction.slot] === at) next = instruction.to;
        break;
      case 'inner': {
        step(2 + instruction.back + slots.length / 4);
        let from = at;
        for (let count = 0; count < instruction.back; count++) from -= characterBefore(text, from).length || 1;
        const trial = [...slots];
        const end = from < 0 ? -1 : run(instruction.program, text, from, 0, trial);
        passed = (end === -1) === instruction.negated;
        if (end === -1) break;
        for (const [slot, value] of trial.entries()) if (value !== slots[slot]) save(slot, value);
        if (instruction.consumes) at = end;
      }
    }
    while (!passed) {
      const value = stack.pop();
      const key = stack.pop();
      if (key === undefined || value === undefined) return -1;
      passed = key >= 0;
      if (passed) [next, at] = [key, value];
      else slots[-1 - key] = value;
    }
  }
}
