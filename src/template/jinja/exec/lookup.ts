/** `lookup` and `query`. They can read only the scope and its host, never the machine. */
import { type Span, TemplateError } from '../../errors.ts';
import { joinItems } from '../library/string-methods.ts';
import { recover, spend } from '../meter.ts';
import { FILE_SETTINGS, type Settings } from '../syntax/settings.ts';
import { strip } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { deepDeps, entriesOf, listOf, shallowDeps, under } from '../values/origin.ts';
import { str } from '../values/print.ts';
import { type Arguments, asString, fail, List, type Traced, Undefined } from '../values/value.ts';
import type { Run } from './frame.ts';

type Plugin = (term: string, options: Arguments['named'], span: Span, run: Run) => Traced;

const DELIMITERS = ['variable_start_string', 'variable_end_string', 'comment_start_string', 'comment_end_string'];

function isOn(options: Arguments['named'], name: string, fallback: boolean): boolean {
  const option = options.get(name);
  return option ? truth(option.value) : fallback;
}

function notFound(name: string): never {
  throw new TemplateError('failed', `the file "${name}" is not among the opened files`);
}

const PLUGINS = new Map<string, Plugin>(
  Object.entries({
    env: (term, options, _, { session, scope }) => {
      const name = strip(term).split(/\s/)[0] ?? '';
      session.noteEnvironment(name);
      const entered = scope.host.environment?.(name) ?? { value: '' };
      const fallback = options.get('default');
      if (entered.value !== '' || !fallback) return entered;
      if (fallback.value instanceof Undefined) {
        return new Undefined(`the environment variable ${name} is not set`, entered.at?.[0]).fail();
      }
      return under(fallback, shallowDeps(entered));
    },
    file: (term, options, { file }, { scope }) => {
      const { text } = scope.host.findFile(term, file) ?? notFound(term);
      spend(text.length);
      const start = isOn(options, 'lstrip', false) ? strip(text, 'start') : text;
      return { value: isOn(options, 'rstrip', true) ? strip(start, 'end') : start };
    },
    template: (term, options, { file }, { session, scope }) => {
      const template = scope.host.findTemplate(term, file) ?? notFound(term);
      const given = options.get('template_vars');
      const bound =
        given && entriesOf(given).map(([key, item]) => [str(key.value), session.expand(item, scope)] as const);
      const delimiters = [...options].filter(([name]) => DELIMITERS.includes(name));
      const marks = delimiters.map(([name, { value }]) => [name, asString(value) || fail(`${name} is empty`)]);
      const settings: Settings = marks.length ? { ...FILE_SETTINGS, ...Object.fromEntries(marks) } : FILE_SETTINGS;
      return session.renderLookup(
        template,
        bound ? scope.bind(bound) : scope,
        settings,
        isOn(options, 'convert_data', true),
      );
    },
    vars: (term, options, _, { session, scope }) => {
      const found = session.read(term, scope) ?? {
        value: new Undefined(`'${term}' is undefined`, [term]),
        at: [[term]],
      };
      if (!(found.value instanceof Undefined)) return found;
      const fallback = options.get('default');
      return fallback && fallback.value !== null ? under(fallback, shallowDeps(found)) : found.value.fail();
    },
  } satisfies Record<string, Plugin>),
);

export function pluginName(written: string): string {
  return written.replace(/^ansible\.(builtin|legacy)\./, '');
}

export function lookup({ positional, named }: Arguments, span: Span, run: Run, wantsList: boolean): Traced {
  const [first = fail('a lookup needs the name of its plugin'), ...written] = positional;
  const name = asString(first.value);
  const plugin = PLUGINS.get(pluginName(name));
  if (!plugin) {
    const message = `the lookup "${name}" is not available: only template, file, vars and env are, so set the value yourself`;
    throw new TemplateError('unknown-function', message);
  }
  const terms = written.map((term) => run.session.expand(term, run.scope));
  const asList = wantsList || isOn(named, 'wantlist', false);
  const options = [...named].filter(([key]) => key !== 'default' && key !== 'template_vars').map(([, item]) => item);
  const deps = deepDeps(first, ...terms, ...options);
  let results: Traced[];
  try {
    results = terms.map((term) => plugin(asString(term.value), named, span, run));
  } catch (error) {
    const tolerant = ['ignore', 'warn'].includes(str(named.get('errors')?.value ?? ''));
    if (!tolerant || !(error instanceof TemplateError) || error.kind === 'undefined' || error.kind === 'limit')
      throw error;
    recover();
    return { value: asList ? new List([]) : null, control: deps };
  }
  const [only] = results;
  if (asList || !only) return under(listOf(results, deps), deps);
  if (results.length === 1) return under({ ...only, mark: only.mark === 'text' ? 'text' : 'unsafe' }, deps);
  const allText = results.every(({ value }) => typeof value === 'string');
  return under(allText ? { ...joinItems(results, { value: ',' }), mark: 'unsafe' } : listOf(results, deps), deps);
}
