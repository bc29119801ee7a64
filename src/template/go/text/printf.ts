import type { Budget } from '../../budget.ts';
import { fromBytes } from '../../byte-string.ts';
import { GoList, GoMap, GoStruct, integerOf, SizedInt, typeOf, type Value } from '../value.ts';
import { type Directive, formatInteger, formatReal, formatString, pad } from './format-scalar.ts';
import { formatFloat } from './number.ts';

const PLAIN: Directive = { verb: 'v' };
const FLAGS = new Map(Object.entries({ '+': 'plus', '-': 'minus', '#': 'sharp', ' ': 'space', 0: 'zero' } as const));
/** Go's own limit on a width or precision. */
const MAX_WIDTH = 1e6;
/** Exact rounding works on all the digits of a float, which can be hundreds. */
const STEPS_PER_ROUNDING = 200;

/** Go's `%v`. A map or list must have passed `Run.whole`, which refuses cycles. */
export function formatValue(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return formatFloat(value, 'g');
  return typeof value === 'object' ? formatOperand(value, PLAIN, undefined) : String(value);
}

/** The text of a value that has a `String` method. */
function stringerText(value: Value): string | undefined {
  return value instanceof GoStruct ? value.options.text?.() : value instanceof SizedInt ? value.named?.text : undefined;
}

/** A stretch of formatted text: an argument's, or else the format's own. */
interface Formatted {
  text: string;
  argument?: number;
}

export function sprintfPieces(budget: Budget, format: string, values: readonly Value[]): Formatted[] {
  return new Formatter(budget, format, values).run();
}

class Formatter {
  private readonly pieces: Formatted[] = [];
  private at = 0;
  private argument = 0;
  private length = 0;
  private reordered = false;
  private badIndex = false;

  constructor(
    private readonly budget: Budget,
    private readonly format: string,
    private readonly values: readonly Value[],
  ) {}

  run(): Formatted[] {
    const { format, values } = this;
    while (this.at < format.length) {
      const percent = format.indexOf('%', this.at);
      if (percent !== this.at) this.add(format.slice(this.at, percent === -1 ? undefined : percent));
      if (percent === -1) break;
      this.at = percent + 1;
      this.formatDirective();
    }
    if (!this.reordered && this.argument < values.length) {
      const extra = values.slice(this.argument).map(describe);
      this.add(`%!(EXTRA ${extra.join(', ')})`);
    }
    return this.pieces;
  }

  private add(text: string, argument?: number): void {
    this.length += text.length;
    this.budget.checkLength(this.length);
    this.budget.step();
    this.pieces.push({ text, argument });
  }

  /** %[flags][[n]][width][.[[n]]precision][[n]]verb */
  private formatDirective(): void {
    const { format } = this;
    const directive: Directive = { verb: '' };
    this.badIndex = false;
    for (let flag = FLAGS.get(format[this.at] ?? ''); flag; flag = FLAGS.get(format[++this.at] ?? ''))
      directive[flag] = true;
    let afterIndex = this.readIndex();
    if (format[this.at] === '*') {
      const width = this.readStar();
      if (width === undefined) this.add('%!(BADWIDTH)');
      else directive.width = Math.abs(width);
      if (width !== undefined && width < 0) directive.minus = true;
      afterIndex = false;
    } else {
      directive.width = this.readNumber();
      if (afterIndex && directive.width !== undefined) this.badIndex = true;
    }
    if (format[this.at] === '.' && this.at + 1 < format.length) {
      this.at++;
      if (afterIndex) this.badIndex = true;
      afterIndex = this.readIndex();
      if (format[this.at] === '*') {
        const precision = this.readStar() ?? -1;
        if (precision < 0) this.add('%!(BADPREC)');
        else directive.precision = precision;
        afterIndex = false;
      } else {
        directive.precision = this.readNumber() ?? 0;
      }
    }
    if (!afterIndex) this.readIndex();
    this.formatVerb(directive);
  }

  private formatVerb(directive: Directive): void {
    const code = this.format.codePointAt(this.at);
    const verb = code === undefined ? '' : String.fromCodePoint(code);
    this.at += verb.length;
    const value = this.values[this.argument];
    if (!verb) this.add('%!(NOVERB)');
    else if (verb === '%') this.add('%');
    else if (this.badIndex) this.add(`%!${verb}(BADINDEX)`);
    else if (value === undefined) this.add(`%!${verb}(MISSING)`);
    else {
      directive.verb = verb;
      if (verb === 'v' && directive.sharp) Object.assign(directive, { goSyntax: true, sharp: false });
      if (verb === 'v' && directive.plus) Object.assign(directive, { named: true, plus: false });
      this.add(formatOperand(value, directive, this.budget), this.argument++);
    }
  }

  private readNumber(): number | undefined {
    let number: number | undefined;
    for (
      let digit = this.format.charCodeAt(this.at) - 48;
      digit >= 0 && digit <= 9;
      digit = this.format.charCodeAt(++this.at) - 48
    ) {
      if (number !== undefined && number > MAX_WIDTH) {
        this.at = this.format.length;
        return undefined;
      }
      number = (number ?? 0) * 10 + digit;
    }
    return number;
  }

  private readStar(): number | undefined {
    this.at++;
    if (this.argument >= this.values.length) return undefined;
    const number = Number(integerOf(this.values[this.argument++]));
    return Math.abs(number) <= MAX_WIDTH ? number : undefined;
  }

  private readIndex(): boolean {
    if (this.format[this.at] !== '[') return false;
    this.reordered = true;
    const close = this.format.length - this.at < 3 ? -1 : this.format.indexOf(']', this.at);
    const digits = close === -1 ? '' : this.format.slice(this.at + 1, close);
    this.budget.spend(close === -1 ? this.format.length : 0);
    this.at = close === -1 ? this.at + 1 : close + 1;
    const isNumber = /^\d+$/.test(digits);
    if (isNumber && Number(digits) >= 1 && Number(digits) <= this.values.length) this.argument = Number(digits) - 1;
    else this.badIndex = true;
    return isNumber;
  }
}

function describe(value: Value): string {
  return value === null ? '<nil>' : `${typeOf(value)}=${formatValue(value)}`;
}

function formatOperand(value: Value, directive: Directive, budget: Budget | undefined): string {
  const { verb, width = 0, precision = 0 } = directive;
  if (verb === 'T')
    return value === null
      ? pad('<nil>', directive)
      : (formatString(typeOf(value), { ...directive, verb: 's' }) as string);
  if (value === null) return verb === 'v' ? pad('<nil>', directive) : `%!${verb}(<nil>)`;
  let padding = 0;

  function format(item: Value): string {
    // A width applies to every member of a map or list.
    padding += width + precision;
    budget?.checkLength(padding);
    budget?.step(
      typeof item === 'number' && (verb !== 'v' || directive.precision !== undefined) ? STEPS_PER_ROUNDING : 1,
    );
    if (item === null) return directive.goSyntax ? 'interface {}(nil)' : '<nil>';
    const text = directive.goSyntax || !'vsxXq'.includes(verb) ? undefined : stringerText(item);
    if (text !== undefined) return formatString(text, directive) as string;
    if (typeof item !== 'object' || item instanceof SizedInt) {
      const shown = formatScalar(item, directive);
      return shown ?? `%!${verb}(${typeOf(item)}=${formatScalar(item, { ...directive, verb: 'v' })})`;
    }
    if (item instanceof Uint8Array && 'sqxX'.includes(verb)) return formatString(fromBytes(item), directive) as string;
    const members = membersOf(item);
    if (directive.goSyntax) {
      const type = item instanceof Uint8Array ? '[]byte' : item.type.replace(/^\*/, '&');
      return 'isNil' in item && item.isNil ? `${type}(nil)` : `${type}{${members.join(', ')}}`;
    }
    if (item instanceof GoStruct) return `${item.type.startsWith('*') ? '&' : ''}{${members.join(' ')}}`;
    return `${item instanceof GoMap ? 'map' : ''}[${members.join(' ')}]`;
  }

  function membersOf(item: Uint8Array | GoList | GoMap | GoStruct): string[] {
    if (item instanceof GoList) return item.items.map((member) => format(member.value));
    if (item instanceof GoMap) {
      return item.sortedKeys().map((key) => `${format(key)}:${format(item.entries.get(key)?.value ?? null)}`);
    }
    if (item instanceof GoStruct) {
      const named = directive.named || directive.goSyntax;
      return [...item.fields].map(([name, field]) => (named ? `${name}:` : '') + format(field.value));
    }
    return Array.from(item, (byte) =>
      directive.goSyntax ? `0x${byte.toString(16)}` : format(new SizedInt(BigInt(byte), 'uint8')),
    );
  }

  return format(value);
}

function formatScalar(value: string | number | boolean | bigint | SizedInt, directive: Directive): string | undefined {
  if (typeof value === 'string') return formatString(value, directive);
  if (typeof value === 'number') return formatReal(value, directive);
  if (typeof value === 'boolean') return 'tv'.includes(directive.verb) ? pad(String(value), directive) : undefined;
  return formatInteger(integerOf(value) as bigint, directive);
}
