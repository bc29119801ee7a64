import type { Path } from '../../../data/path.ts';
import { EACH, type Landing, type Use } from '../../../template/use.ts';

/** Stands in a line for what only the values tell. It is a private-use character. */
export const HOLE = '\uE000';

/** A value that is printed at a `HOLE`. `within` leads from there to it, where it is part of a serialised map. */
export interface Filling extends Use {
  readonly within: Path;
}

/** A key or a list item that the lines so far have left open. */
interface Frame {
  readonly parent: Frame | undefined;
  readonly column: number;
  /** Absent for the document, and for lines that a value supplies. */
  readonly step?: string | typeof EACH;
  readonly isItem?: boolean;
  /** Whether its own line gives it a value, and whether that is the start of a block scalar. */
  readonly hasValue?: boolean;
  readonly holdsText?: boolean;
  /** What the `kind` and `apiVersion` of the map within it may be. Later lines add to it. */
  header?: { kinds: Set<string>; apiVersions: Set<string> };
}

/** The line that is being written. Where a condition splits a line, each branch goes on with a copy. */
export interface Line {
  readonly frame: Frame;
  readonly text: string;
  /** One for each `HOLE` of the text. */
  readonly fillings: readonly (Filling | undefined)[];
  /** The frame after it, once it has been ended. */
  next?: Frame;
}

const MAX_LINE = 400;
const DASH = /^-(?: +|$)/;
const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s"'#[{][^\s]*?)) *:(?: +|$)/;
const WHOLE_VALUE = new RegExp(`^(?:${HOLE}|"${HOLE}"|'${HOLE}'|\\[ *"?${HOLE}"? *\\])$`);

export function firstLine(): Line {
  return { frame: { parent: undefined, column: -1 }, text: '', fillings: [] };
}

/**
 * Reads block YAML by its indentation alone, a line at a time, and tells where each value lands. A YAML parser cannot
 * do this: the lines of all branches together are no valid document.
 */
export class LineReader {
  constructor(
    private readonly found: (use: Use) => void,
    private readonly defaultAt: (path: Path) => unknown,
  ) {}

  /** No value is the whole of a very long line, such as a dashboard's JSON, so only the start of that is kept. */
  extend({ frame, text, fillings }: Line, more: string): Line {
    const whole = text + more;
    if (whole.length <= MAX_LINE) return { frame, text: whole, fillings };
    this.consume(fillings);
    return { frame, text: `${whole.slice(0, MAX_LINE / 2).replaceAll(HOLE, '?')}?`, fillings: [] };
  }

  /** Returns the empty line behind it. */
  end(line: Line): Line {
    line.next ??= this.read(line);
    return { frame: line.next, text: '', fillings: [] };
  }

  private read({ frame: open, text, fillings }: Line): Frame {
    let rest = text.trim();
    let column = text.length - text.trimStart().length;
    let frame = open;
    if (!rest || rest.startsWith('#')) return frame;
    if (text.startsWith('---')) return firstLine().frame;
    if (frame.holdsText && column > frame.column) {
      this.consume(fillings);
      return frame;
    }
    for (let dash = DASH.exec(rest); dash; dash = DASH.exec(rest)) {
      frame = { parent: holderOfItem(frame, column), column, step: EACH, isItem: true };
      column += dash[0].length;
      rest = rest.slice(dash[0].length);
    }
    const key = KEY.exec(rest);
    if (key) {
      const name = key[1] ?? key[2] ?? key[3] ?? '';
      frame = { parent: holderOfKey(frame, column), column, step: name.includes(HOLE) ? EACH : name };
      rest = rest.slice(key[0].length);
    }
    const value = rest.replace(/(^|\s)#.*/, '').trimEnd();
    const before = key ? key[0].split(HOLE).length - 1 : 0;
    const filling = WHOLE_VALUE.test(value) ? fillings[before] : undefined;
    this.consume(fillings.filter((_, at) => !filling || at !== before));
    if (frame === open && value.replaceAll(HOLE, '') === '') {
      frame = { parent: holderOfBlock(frame, column), column, isItem: true };
    }
    if (filling) {
      const { within, ...use } = filling;
      this.found({ ...use, landing: landingOf(frame, value.startsWith('[') ? [EACH, ...within] : within) });
    }
    if (key) this.noteHeader(frame, filling ? this.defaultAt(filling.path) : value.replace(/^["']|["']$/g, ''));
    if (frame === open || frame.step === undefined || !value) return frame;
    return { ...frame, hasValue: true, holdsText: /^[|>][-+\d]*$/.test(value) };
  }

  private consume(fillings: Line['fillings']): void {
    for (const filling of fillings) {
      if (filling) this.found({ ...filling, how: filling.how === 'printed' ? 'consumed' : filling.how });
    }
  }

  private noteHeader({ parent, step }: Frame, value: unknown): void {
    if (!parent || typeof value !== 'string' || value.includes(HOLE)) return;
    if (step === 'kind') headerOf(parent).kinds.add(value);
    if (step === 'apiVersion') headerOf(parent).apiVersions.add(value);
  }
}

function headerOf(frame: Frame): NonNullable<Frame['header']> {
  frame.header ??= { kinds: new Set(), apiVersions: new Set() };
  return frame.header;
}

function holderOfKey(open: Frame, column: number): Frame {
  let frame = open;
  while (frame.parent && (frame.column >= column || frame.step === undefined)) frame = frame.parent;
  return frame;
}

/** A list may stand in the column of its key. */
function holderOfItem(open: Frame, column: number): Frame {
  let frame = open;
  const isClosed = (): boolean =>
    frame.column > column || frame.step === undefined || (frame.column === column && frame.isItem === true);
  while (frame.parent && isClosed()) frame = frame.parent;
  return frame;
}

/** Lines in the column of a key are its list, unless the key already has a value. Then they are its siblings. */
function holderOfBlock(open: Frame, column: number): Frame {
  const holder = holderOfItem(open, column);
  if (holder.column < column) return holder;
  let child = open;
  while (child.parent && child.parent !== holder && child !== holder) child = child.parent;
  const hasValue = child === holder ? holder.hasValue : child.column > column;
  return hasValue ? holderOfKey(open, column) : holder;
}

function landingOf(frame: Frame, within: Path): Landing {
  const frames: Frame[] = [];
  for (let at: Frame | undefined = frame; at; at = at.parent) frames.unshift(at);
  // The items of a `List` are objects of their own.
  const start = frames[1]?.step === 'items' && frames[2]?.step === EACH ? 2 : 0;
  const steps = frames.slice(start + 1).flatMap(({ step }) => step ?? []);
  return { ...headerOf(frames[start] as Frame), path: [...steps, ...within] };
}
