import { charactersOf, lengthOf, repeat } from '../values/characters.ts';
import { SpanWriter } from './span-writer.ts';
import { doubleQuoted, LINE_BREAK, type ScalarStyle } from './yaml-scalar.ts';

/** Lays YAML out in lines: indentation, the spaces between tokens, and the folding of long scalars. */
export class YamlLines extends SpanWriter {
  private readonly width: number;
  private column = 0;
  /** Whether the next token needs no space before it. */
  private separated = true;
  /** Whether the line holds only indentation and the marks that count as such: `-`, `?` and `:`. */
  inIndentation = true;

  constructor(width: number) {
    super();
    this.width = width;
  }

  get isFull(): boolean {
    return this.column > this.width;
  }

  /** Writes text directly after what is there. */
  attach(text: string): void {
    this.write(text);
    this.column += lengthOf(text);
    this.separated = false;
    this.inIndentation = false;
  }

  token(text: string): void {
    this.attach(this.separated ? text : ` ${text}`);
  }

  bracket(text: string): void {
    this.token(text);
    this.separated = true;
  }

  /** A mark after which a block may start on the same line. */
  bullet(mark: string): void {
    const { inIndentation } = this;
    this.token(mark);
    this.inIndentation = inIndentation;
  }

  /**
   * Moves to a column. It starts a new line, unless the current one holds only indentation and has not passed that
   * column.
   */
  indentTo(column: number): void {
    if (!this.inIndentation || this.column > column || (this.column === column && !this.separated)) this.endLine();
    this.write(repeat(' ', column - this.column));
    this.column = column;
    this.separated = true;
  }

  endLine(lineEnd = '\n'): void {
    this.write(lineEnd);
    this.column = 0;
    this.inIndentation = true;
  }

  /** Further lines start at `indent`. A key is never folded. */
  scalar(text: string, style: Exclude<ScalarStyle, '|'>, indent: number, folds: boolean): void {
    this.token(style);
    if (!style && !text.includes(' ')) {
      this.attach(text);
      return;
    }
    const characters = charactersOf(text);
    let afterBreak = false;
    for (const [index, character] of characters.entries()) {
      const [before, after] = [characters[index - 1], characters[index + 1]];
      const isGap = character === ' ' && before && after && before !== ' ' && (after !== ' ' || style === '"');
      if (isGap && folds && this.isFull) {
        this.indentTo(indent);
        if (after === ' ') this.attach('\\');
      } else if (style === '"') {
        this.attach(doubleQuoted(character));
      } else if (LINE_BREAK.test(character)) {
        if (!afterBreak && character === '\n') this.endLine();
        this.endLine(character);
        afterBreak = true;
      } else {
        if (afterBreak) this.indentTo(indent);
        afterBreak = false;
        this.attach(character === style ? style + style : character);
      }
    }
    if (afterBreak) this.indentTo(indent);
    this.attach(style);
  }

  literalBlock(text: string, indent: number, step: number): void {
    const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : '';
    this.token(`|${/^[ \n]/.test(text) ? step : ''}${chomping}`);
    for (const line of text.split('\n')) {
      this.endLine();
      this.separated = true;
      if (line === '') continue;
      this.indentTo(indent);
      this.attach(line);
    }
  }
}
