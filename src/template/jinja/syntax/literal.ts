import { TemplateError } from '../../errors.ts';
import { allocate, recover } from '../meter.ts';
import { Bytes } from '../values/bytes.ts';
import { asSet } from '../values/hash-order.ts';
import { parseFloatText, parseInteger } from '../values/numbers.ts';
import { Dict, hashOf, List, type Value } from '../values/value.ts';
import { decodeEscapes, findClosingQuote } from './escapes.ts';

const MAX_DEPTH = 200;
const BLANK = /[ \t\f\r\n]+|#[^\n]*|\\\n/y;
const NUMBER = /0[xXoObB]\w+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:[eE][-+]?[\d_]+)?/y;
const STRING_START = /([uU]|[bB]?[rR]?|[rR][bB])('''|"""|'|")/y;
const WORD = /\w+/y;
const WORDS = new Map<string, Value>(Object.entries({ True: true, False: false, None: null }));
const WORDS_WITH_JSON = new Map<string, Value>([...WORDS, ['true', true], ['false', false], ['null', null]]);

/** Python's `ast.literal_eval`, or undefined where the text is no literal. `json` admits `true`, `false` and `null`. */
export function readLiteral(text: string, json = false): Value | undefined {
  try {
    return new LiteralReader(text, json ? WORDS_WITH_JSON : WORDS).readAll();
  } catch (error) {
    if (!(error instanceof TemplateError) || error.kind === 'limit') throw error;
    recover();
    return undefined;
  }
}

class LiteralReader {
  private readonly text: string;
  private readonly words: ReadonlyMap<string, Value>;
  private at = 0;
  private depth = 0;

  constructor(text: string, words: ReadonlyMap<string, Value>) {
    this.text = text;
    this.words = words;
  }

  readAll(): Value {
    const first = this.readValue();
    const items = [first];
    let isTuple = false;
    // Outside brackets a line end finishes the expression.
    while (this.match(/[ \t]*,[ \t]*/y)) {
      isTuple = true;
      if (this.at < this.text.length && !'\n#'.includes(this.text.charAt(this.at))) items.push(this.readValue());
    }
    this.skipBlanks();
    if (this.at < this.text.length) this.refuse();
    return isTuple ? List.of(items, 'tuple') : first;
  }

  private refuse(): never {
    throw new TemplateError('syntax', 'not a literal');
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private skipBlanks(): void {
    while (this.match(BLANK)) allocate(0.25);
  }

  private take(mark: string): boolean {
    this.skipBlanks();
    const found = this.text[this.at] === mark;
    if (found) this.at++;
    return found;
  }

  private readValue(): Value {
    allocate(1);
    if (this.take('[')) return List.of(this.readItems(']', () => this.readValue()).items);
    if (this.take('{')) return this.readBraces();
    if (this.take('(')) {
      const { items, comma } = this.readItems(')', () => this.readValue());
      return items.length === 1 && !comma ? (items[0] as Value) : List.of(items, 'tuple');
    }
    if (this.take('-')) return -this.readNumber();
    if (this.take('+') || /[\d.]/.test(this.text.charAt(this.at))) return this.readNumber();
    const value = this.readStrings() ?? this.words.get(this.match(WORD)?.[0] ?? '');
    return value === undefined ? this.refuse() : value;
  }

  private readItems<T>(close: string, readItem: () => T): { items: T[]; comma: boolean } {
    if (++this.depth > MAX_DEPTH) this.refuse();
    const items: T[] = [];
    let comma = false;
    while (!this.take(close)) {
      if (items.length && !comma) this.refuse();
      items.push(readItem());
      comma = this.take(',');
    }
    this.depth--;
    return { items, comma };
  }

  private readBraces(): Value {
    const { items } = this.readItems(
      '}',
      () => [this.readValue(), this.take(':') ? this.readValue() : undefined] as const,
    );
    const pairs = items.filter((item): item is [Value, Value] => item[1] !== undefined);
    if (pairs.length === items.length) return Dict.of(pairs);
    if (pairs.length) this.refuse();
    const members = [...new Map(items.map(([value]) => [hashOf(value), { value }])).values()];
    return new List(asSet(members) ?? members, 'set');
  }

  private readNumber(): bigint | number {
    this.skipBlanks();
    const written = this.match(NUMBER)?.[0] ?? this.refuse();
    return (/^(0[xX]|[^.eE]*$)/.test(written) ? parseInteger(written, 0) : parseFloatText(written)) ?? this.refuse();
  }

  private readStrings(): string | Bytes | undefined {
    let joined: string | undefined;
    let areBytes = false;
    for (let start = this.match(STRING_START); start; start = this.match(STRING_START)) {
      const [, prefix = '', quote = ''] = start;
      const end = findClosingQuote(this.text, this.at, quote);
      const written = end === -1 ? this.refuse() : this.text.slice(this.at, end);
      allocate(1 + written.length / 16);
      if (quote.length === 1 && /(?<!\\)\n/.test(written)) this.refuse();
      if (joined !== undefined && areBytes !== /b/i.test(prefix)) this.refuse();
      areBytes = /b/i.test(prefix);
      if (areBytes && /\P{ASCII}/u.test(written)) this.refuse();
      joined = (joined ?? '') + (/r/i.test(prefix) ? written : (decodeEscapes(written) ?? this.refuse()));
      this.at = end + quote.length;
      this.skipBlanks();
    }
    return areBytes ? new Bytes(joined ?? '') : joined;
  }
}
