import type { Path } from '../../../data/path.ts';
import type { Budget } from '../../../template/budget.ts';
import { stringOf, type Term } from '../../../template/term.ts';
import { EACH, type Guard, type Use } from '../../../template/use.ts';
import { type Filling, firstLine, HOLE, type Line, type LineReader } from './yaml-lines.ts';

/** How many ways one line may have gone. Each optional stretch of it adds one. */
const MAX_OPEN_LINES = 12;
const MAX_DEPTH = 400;

/** How a term is being printed. */
interface Manner {
  readonly guard: Guard | undefined;
  readonly indent: string;
  readonly serialised: boolean;
  readonly templated: boolean;
  readonly within: Path;
}

/** Prints the term of a template in every way that it can go, and reports each use of a value on the way. */
export class Printer {
  /** The opaque terms and the conditions whose values were reported. Many places share them. */
  private readonly reported = new Map<Term, Set<Guard | undefined>>();

  constructor(
    private readonly reader: LineReader,
    private readonly found: (use: Use) => void,
    private readonly budget: Budget,
  ) {}

  /** Throws a `TemplateError` past the budget. */
  printFile(output: Term, guard: Guard | undefined): void {
    const manner = { guard, indent: '', serialised: false, templated: false, within: [] };
    for (const line of this.print(output, [firstLine()], manner)) this.reader.end(line);
  }

  private print(term: Term, lines: Line[], manner: Manner): Line[] {
    // Each hole copies the line so far.
    for (const { fillings, text } of lines) this.budget.step(1 + fillings.length / 4 + text.length / 200);
    return this.budget.nested(() => this.printTerm(term, lines, manner), MAX_DEPTH);
  }

  private printTerm(term: Term, lines: Line[], manner: Manner): Line[] {
    const { guard, serialised, templated, within } = manner;
    const inner = (part: Term, change: Partial<Manner>): Line[] => this.print(part, lines, { ...manner, ...change });
    switch (term.kind) {
      case 'constant':
        return serialised ? fill(lines) : this.write(lines, String(term.value ?? ''), manner.indent);
      case 'value':
        return fill(lines, { path: term.path, how: serialised ? 'serialised' : 'printed', guard, templated, within });
      case 'choice': {
        const { condition } = term;
        this.report(condition, 'tested', guard);
        return this.anyOf([
          inner(term.ifTrue, { guard: { condition, holds: true, outer: guard } }),
          inner(term.ifFalse, { guard: { condition, holds: false, outer: guard } }),
        ]);
      }
      case 'text':
        if (serialised) break;
        return term.parts.reduce((open, part) => this.print(part, open, manner), lines);
      case 'indented':
        return inner(term.inner, { indent: manner.indent + ' '.repeat(term.spaces) });
      case 'serialised':
        return inner(term.inner, { serialised: true });
      case 'templated':
        return inner(term.inner, { templated: true });
      case 'parsed':
        if (!serialised || within.length) break;
        return inner(term.inner, { serialised: false });
      case 'dict':
        if (!serialised || term.entries.has('Values')) break;
        return this.anyOf([
          ...[...term.entries].map(([key, entry]) => inner(entry, { within: [...within, key] })),
          ...term.merged.map((merged) => inner(merged, {})),
          fill(lines),
        ]);
      case 'list':
        if (!serialised) break;
        return this.anyOf([
          ...term.items.map((item) => inner(item, { within: [...within, EACH] })),
          ...term.joined.map((joined) => inner(joined, {})),
          fill(lines),
        ]);
    }
    this.report(term, 'consumed', guard);
    return fill(lines);
  }

  /** After a line break, only the first way is followed, since the branches of a template end at one depth. */
  private write(lines: Line[], text: string, indent: string): Line[] {
    this.budget.spend(text.length * 4);
    const [head = '', ...others] = text.replaceAll(HOLE, '?').split('\n');
    let open = head ? lines.map((line) => this.reader.extend(line, head)) : lines;
    for (const other of others) {
      const [next] = open.map((line) => this.reader.end(line));
      open = [{ ...(next as Line), text: indent + other }];
    }
    return open;
  }

  private anyOf(ways: Line[][]): Line[] {
    const lines = [...new Set(ways.flat())];
    for (const line of lines.splice(MAX_OPEN_LINES)) this.reader.end(line);
    return lines;
  }

  /** Reports the values of a term that has no place of its own in the output. */
  private report(term: Term, how: Use['how'], guard: Guard | undefined): void {
    this.budget.step();
    if (term.kind === 'constant') return;
    if (term.kind === 'value' || term.kind === 'key') {
      this.found({ path: term.path, how: term.kind === 'value' ? how : how === 'tested' ? how : 'key', guard });
      return;
    }
    const guards = this.reported.get(term) ?? new Set();
    // What is known of a value does not grow with every further place that shares a term.
    if (guards.has(guard) || guards.size > 2) return;
    this.reported.set(term, guards.add(guard));
    this.budget.nested(() => this.reportParts(term, how, guard), MAX_DEPTH);
  }

  private reportParts(term: Term, how: Use['how'], guard: Guard | undefined): void {
    if (term.kind === 'choice') {
      const { condition } = term;
      this.report(condition, 'tested', guard);
      this.report(term.ifTrue, how, { condition, holds: true, outer: guard });
      this.report(term.ifFalse, how, { condition, holds: false, outer: guard });
    } else if (term.kind === 'equals') {
      const literal = stringOf(term.right);
      for (const path of literal === undefined ? [] : this.pathsGiving(term.left))
        this.found({ path, how: 'tested', guard, literal });
      for (const side of [term.left, term.right]) this.report(side, 'tested', guard);
    } else {
      const partHow = term.kind === 'serialised' && how === 'consumed' ? 'serialised' : how;
      for (const part of partsOf(term)) this.report(part, partHow, guard);
    }
  }

  /** The values that may be the term's whole result. */
  private pathsGiving(term: Term): Path[] {
    this.budget.step();
    if (term.kind === 'value') return [term.path];
    const isWrapper = term.kind === 'templated' || (term.kind === 'text' && term.parts.length === 1);
    const results = term.kind === 'choice' ? [term.ifTrue, term.ifFalse] : isWrapper ? partsOf(term) : [];
    return this.budget.nested(() => results.flatMap((result) => this.pathsGiving(result)), MAX_DEPTH);
  }
}

function fill(lines: Line[], filling?: Filling): Line[] {
  return lines.map(({ frame, text, fillings }) => ({ frame, text: text + HOLE, fillings: [...fillings, filling] }));
}

function partsOf(term: Term): readonly Term[] {
  // A map with `Values` is a template's whole scope, which is passed around without being used.
  if (term.kind === 'dict') return term.entries.has('Values') ? [] : [...term.entries.values(), ...term.merged];
  if (term.kind === 'list') return [...term.items, ...term.joined];
  if (term.kind === 'text') return term.parts;
  if (term.kind === 'opaque') return term.from;
  return 'inner' in term ? [term.inner] : [];
}
