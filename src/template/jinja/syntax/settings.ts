import { TemplateError } from '../../errors.ts';
import { truth } from '../values/compare.ts';
import { readLiteral } from './literal.ts';

/** Jinja's settings, under the names that a `#jinja2:` header gives them. */
export interface Settings {
  readonly block_start_string: string;
  readonly block_end_string: string;
  readonly variable_start_string: string;
  readonly variable_end_string: string;
  readonly comment_start_string: string;
  readonly comment_end_string: string;
  /** This prefix and the one for line comments are empty when they are not in use. */
  readonly line_statement_prefix: string;
  readonly line_comment_prefix: string;
  readonly newline_sequence: string;
  readonly trim_blocks: boolean;
  readonly lstrip_blocks: boolean;
  readonly keep_trailing_newline: boolean;
  /** In a variable's value, a backslash in a string within `{{ }}` is an ordinary character. */
  readonly plainBackslashes: boolean;
}

export const FILE_SETTINGS: Settings = {
  block_start_string: '{%',
  block_end_string: '%}',
  variable_start_string: '{{',
  variable_end_string: '}}',
  comment_start_string: '{#',
  comment_end_string: '#}',
  line_statement_prefix: '',
  line_comment_prefix: '',
  newline_sequence: '\n',
  trim_blocks: true,
  lstrip_blocks: false,
  keep_trailing_newline: false,
  plainBackslashes: false,
};

export const VARIABLE_SETTINGS: Settings = { ...FILE_SETTINGS, plainBackslashes: true };

/** The arguments of the template module that set how a template is read. A header wins over them. */
export type TemplateOptions = Partial<
  Pick<
    Settings,
    | `${'block' | 'variable' | 'comment'}_${'start' | 'end'}_string`
    | 'newline_sequence'
    | 'trim_blocks'
    | 'lstrip_blocks'
  >
>;

export function settingsWith(options: TemplateOptions): Settings {
  return Object.keys(options).length ? { ...FILE_SETTINGS, ...options } : FILE_SETTINGS;
}

const HEADER = '#jinja2:';

/** A template's text without its header, and how to read it. */
export interface Source {
  file: string;
  text: string;
  /** The line on which `text` starts. */
  line: number;
  settings: Settings;
}

export function readHeader(file: string, text: string, base: Settings): Source {
  if (!text.startsWith(HEADER)) return { file, text, line: 1, settings: base };
  const refuse = (problem: string): never => {
    throw new TemplateError('syntax', `the #jinja2: header ${problem}`, { file, line: 1, column: 1 });
  };
  const end = text.indexOf('\n');
  let settings = base;
  for (const pair of text.slice(HEADER.length, end).split(',')) {
    const colon = pair.indexOf(':');
    if (colon === -1) refuse(`needs pairs such as "trim_blocks: False", not "${pair.trim()}"`);
    const name = pair.slice(0, colon).trim();
    if (!Object.hasOwn(base, name) || name === 'plainBackslashes') continue;
    const value = readLiteral(pair.slice(colon + 1).trim());
    if (value === undefined) return refuse(`gives ${name} a value that is not True, False or a quoted string`);
    if (value === null && name.startsWith('line_')) continue;
    const isSwitch = typeof base[name as keyof Settings] === 'boolean';
    if (!isSwitch && (typeof value !== 'string' || value === '')) refuse(`must give ${name} a quoted string`);
    settings = { ...settings, [name]: isSwitch ? truth(value) : value };
  }
  return { file, text: text.slice(end + 1), line: 2, settings };
}

export function mayBeTemplate({ text, settings }: Source): boolean {
  const { variable_start_string, block_start_string, comment_start_string } = settings;
  return (
    text.includes(variable_start_string) || text.includes(block_start_string) || text.includes(comment_start_string)
  );
}
