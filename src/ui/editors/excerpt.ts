import { countNewlines } from '../../data/text.ts';

/** A shorter schema costs less to show than to open. */
const FOLD_FROM_LINES = 200;
const SCHEMA_KEY = /^( *)openAPIV3Schema:[ \t]*\r?\n/gm;

/** A run of lines that one note stands for. */
export interface Fold {
  /** Its place among all schemas that are long enough, opened or not. */
  id: number;
  /** The note's line in the excerpt. */
  shownAt: number;
  /** The first of its lines in the whole text. */
  line: number;
  lineCount: number;
  text: string;
}

/** The first and the last of a run of lines. */
export interface LineRange {
  line: number;
  endLine: number;
}

const ALL_LINES: LineRange = { line: 1, endLine: Number.POSITIVE_INFINITY };

export type Pair<T> = [T, T];

interface Stretch {
  text: string;
  lineCount: number;
  /** For a long schema: what stands in its place. */
  note?: string;
}

/**
 * Manifests with the long schemas of their CRDs left out. Those are nine tenths of a large chart, and an editor pays
 * for every line that it holds, drawn or not.
 */
export class Excerpt {
  /** Whole lines. A piece that did not change is the same string as in the earlier excerpt. */
  readonly pieces: string[] = [];
  readonly folds: Fold[] = [];
  readonly range: LineRange;
  private readonly stretches = new Map<string, Stretch[]>();

  /** `earlier` spares reading the pieces that it had too. Lines outside `range` are left out altogether. */
  constructor(whole: readonly string[], opened: ReadonlySet<number>, earlier?: Excerpt, range = ALL_LINES) {
    this.range = range;
    let [id, line, shownAt] = [0, 1, 1];
    for (const piece of whole) {
      const stretches = earlier?.stretches.get(piece) ?? cutAtSchemas(piece);
      this.stretches.set(piece, stretches);
      for (const { text, lineCount, note } of stretches) {
        const isFolded = note !== undefined && !opened.has(++id);
        const [from, to] = [Math.max(0, range.line - line), Math.min(lineCount, range.endLine - line + 1)];
        if (from === 0 && to === lineCount) {
          if (isFolded) this.folds.push({ id, shownAt, line, lineCount, text });
          this.pieces.push(isFolded ? note : text);
          shownAt += isFolded ? 1 : lineCount;
        } else if (from < to) {
          this.pieces.push(`${text.split('\n', to).slice(from).join('\n')}\n`);
          shownAt += to - from;
        }
        line += lineCount;
      }
    }
  }

  /** A folded line is shown by its note. A line outside the range gives 0. */
  shownLine(line: number): number {
    if (line < this.range.line || line > this.range.endLine) return 0;
    const fold = this.folds.findLast((candidate) => candidate.line <= line);
    return fold ? fold.shownAt + Math.max(0, line - fold.line - fold.lineCount + 1) : line - this.range.line + 1;
  }

  /** A note has the number of the first line that it stands for. */
  wholeLine(shown: number): number {
    const fold = this.folds.findLast(({ shownAt }) => shownAt < shown);
    return fold ? fold.line + fold.lineCount + shown - fold.shownAt - 1 : shown + this.range.line - 1;
  }

  foldHiding(line: number): Fold | undefined {
    return this.folds.find((fold) => fold.line <= line && line < fold.line + fold.lineCount);
  }

  foldShownAt(shown: number): Fold | undefined {
    return this.folds.find(({ shownAt }) => shownAt === shown);
  }

  /** A selection that starts in that line of the excerpt, with each note replaced by what it stands for. */
  restore(selection: string, firstShown: number): string {
    return selection
      .split(/(?<=\n)/)
      .map((text, index) => (text && this.foldShownAt(firstShown + index)?.text) || text)
      .join('');
  }
}

/** Two texts without the schemas that they have in common, but for the `opened` ones. `earlier` is the result for an earlier pair. */
export function excerptsToCompare(
  texts: Pair<readonly string[]>,
  opened: readonly Fold[],
  earlier?: Pair<Excerpt>,
): Pair<Excerpt> {
  const folded = texts.map((whole, side) => new Excerpt(whole, new Set(), earlier?.[side])) as Pair<Excerpt>;
  return folded.map((excerpt, side) => {
    const others = new Set(folded[1 - side]?.folds.map(({ text }) => text));
    for (const { text } of opened) others.delete(text);
    const differing = excerpt.folds.filter(({ text }) => !others.has(text)).map(({ id }) => id);
    return new Excerpt(texts[side] ?? [], new Set(differing), excerpt);
  }) as Pair<Excerpt>;
}

function cutAtSchemas(piece: string): Stretch[] {
  const stretches: Stretch[] = [];
  const keys = new RegExp(SCHEMA_KEY);
  let done = 0;
  for (let key = keys.exec(piece); key; key = keys.exec(piece)) {
    const indent = key[1] as string;
    const start = keys.lastIndex;
    keys.lastIndex = endOfBlock(piece, start, indent.length);
    const schema = stretchOf(piece.slice(start, keys.lastIndex));
    if (schema.lineCount < FOLD_FROM_LINES) continue;
    const note = `${indent}  # ${schema.lineCount.toLocaleString('en')} lines are folded. Click to show them.\n`;
    stretches.push(stretchOf(piece.slice(done, start)), { ...schema, note });
    done = keys.lastIndex;
  }
  return [...stretches, stretchOf(piece.slice(done))];
}

function stretchOf(text: string): Stretch {
  return { text, lineCount: countNewlines(text) };
}

/** The start of the first line that is indented no deeper than the key. A last line without a break stays outside. */
function endOfBlock(text: string, start: number, indent: number): number {
  const outdent = new RegExp(`\\n {0,${indent}}\\S`, 'g');
  outdent.lastIndex = start - 1;
  return (outdent.exec(text)?.index ?? text.lastIndexOf('\n')) + 1;
}
