import { sha256 } from '@noble/hashes/sha2.js';
import type { TextFile } from '../../../data/files.ts';
import { formatPath, type Path } from '../../../data/path.ts';
import { encodeText } from '../../../data/text.ts';
import { type Span, TemplateError } from '../../errors.ts';
import { type Deps, joinDeps } from '../../trace.ts';
import { allocate, descend, nested, recover, spend } from '../meter.ts';
import type { Scope } from '../scope.ts';
import { mayBeTemplate, readHeader, type Settings, type Source, VARIABLE_SETTINGS } from '../syntax/settings.ts';
import { repeat } from '../values/characters.ts';
import { copyOf, placedAt, shallowDeps, stepOf } from '../values/origin.ts';
import { spansOf, unplacedSpan } from '../values/spans.ts';
import { Dict, isNumber, List, type Traced, Undefined, Vaulted } from '../values/value.ts';
import { compile, execTemplate, topFrame } from './compose.ts';
import { type Frame, isTolerated, type Run, type Session } from './frame.ts';
import { Output } from './output.ts';
import { resultOf } from './result.ts';
import { suppliedVariable } from './supplied.ts';

const SINGLE_VARIABLE = /^\{\{\s*(\w+)\s*\}\}\n?$/;

/**
 * The variables, environment names and seed that an evaluation used. A variable's cached value keeps its footprint,
 * which is added again on each use.
 */
class Footprint {
  readonly variables = new Set<string>();
  readonly environment = new Set<string>();
  usesSeed = false;

  add(other: Footprint): void {
    allocate(other.variables.size / 4);
    for (const name of other.variables) this.variables.add(name);
    for (const name of other.environment) this.environment.add(name);
    this.usesSeed ||= other.usesSeed;
  }
}

interface Evaluation {
  readonly name: string;
  readonly scope: Scope;
  readonly footprint: Footprint;
  readonly used: Set<Traced>;
  draws: number;
}

/**
 * The cached result of evaluating a variable. An error that a template may ignore is cached too, so that it is not
 * recomputed at every level.
 */
interface Outcome {
  readonly result: Traced | TemplateError;
  readonly footprint: Footprint;
}

const kept = new WeakMap<Scope, Map<string, Outcome>>();

function trailingNewlines(text: string): number {
  let count = 0;
  while (text[text.length - 1 - count] === '\n') count++;
  return count;
}

/** Ansible's layer over Jinja: variables that are templates themselves, and text that turns back into data. */
export class Templar implements Session {
  readonly footprint = new Footprint();
  /** The variables that are being evaluated, outermost first. */
  private readonly pending: Evaluation[] = [];
  private readonly draws = new Map<string, number>();

  private get current(): Footprint {
    return this.pending.at(-1)?.footprint ?? this.footprint;
  }

  noteEnvironment(name: string): void {
    this.current.environment.add(name);
  }

  drawSeed({ file }: Span, { host }: Scope): Uint8Array {
    this.current.usesSeed = true;
    const variable = this.pending.at(-1);
    const turn = variable ? variable.draws++ : (this.draws.get(file) ?? 0);
    if (!variable) this.draws.set(file, turn + 1);
    return sha256(encodeText(`${host.seed?.join()}\n${variable?.name ?? file}\n${turn}`));
  }

  read(name: string, scope: Scope): Traced | undefined {
    this.current.variables.add(name);
    const bound = scope.boundValue(name);
    if (bound) return copyOf(bound);
    const written = scope.written(name);
    if (!written) return suppliedVariable(name, scope);
    const known = kept.get(scope) ?? new Map<string, Outcome>();
    kept.set(scope, known);
    const entry = known.get(name) ?? this.evaluateVariable(name, written, scope);
    known.set(name, entry);
    this.current.add(entry.footprint);
    const { result } = entry;
    if (!(result instanceof TemplateError)) return copyOf(result);
    throw Object.assign(new TemplateError(result.kind, result.message, result.span), { field: result.field });
  }

  private evaluateVariable(name: string, written: Traced, scope: Scope): Outcome {
    const start = this.pending.findIndex((other) => other.name === name && other.scope === scope);
    if (start !== -1) {
      const circle = [...this.pending.slice(start).map((other) => other.name), name].join(' → ');
      throw Object.assign(new TemplateError('bad-argument', `${name} refers to itself: ${circle}`), { field: [name] });
    }
    const evaluation: Evaluation = { name, scope, footprint: new Footprint(), used: new Set(), draws: 0 };
    const { footprint, used } = evaluation;
    const outer = this.current;
    this.pending.push(evaluation);
    try {
      return {
        result: placedAt(
          nested(() => this.expand(written, scope, [name])),
          [name],
        ),
        footprint,
      };
    } catch (error) {
      outer.add(footprint);
      if (isTolerated(error)) return { result: error, footprint };
      if (!(error instanceof TemplateError) || error.kind !== 'undefined') throw error;
      recover();
      // A variable that needs an undefined one is undefined itself, which `default` and `is defined` can catch.
      const message = error.attributed ? error.message : `${error.message}, which ${name} needs`;
      const control = [...used].reduce((all: Deps, variable) => joinDeps(all, shallowDeps(variable)), undefined);
      return {
        result: { value: new Undefined(message, error.field ?? [name], true), at: [[name]], control },
        footprint,
      };
    } finally {
      this.pending.pop();
    }
  }

  /** Templates every string in a value. `path` is the value's place among the variables, if it has one. */
  expand(written: Traced, scope: Scope, path?: Path): Traced {
    const { value } = written;
    const inner = (item: Traced, key: string | number): Traced =>
      descend(() => this.expand(item, scope, path && [...path, key]));
    if (value instanceof List) return { ...written, value: new List(value.items.map(inner), 'list', value.shape) };
    if (value instanceof Dict) {
      const entries = value.entries().map(([key, item]) => [key, inner(item, stepOf(key))] as const);
      return { ...written, value: new Dict(entries, value.shape) };
    }
    if (value instanceof Vaulted && !value.field) return { value: new Vaulted(value.ciphertext, path) };
    if (typeof value !== 'string' || written.mark === 'unsafe') return written;
    try {
      const result = this.template({ name: '', text: value }, scope, VARIABLE_SETTINGS, true);
      if (!result) return written;
      return { ...result, control: joinDeps(result.control, shallowDeps(written)) };
    } catch (error) {
      throw inVariable(error, path);
    }
  }

  renderLookup(file: TextFile, scope: Scope, settings: Settings, convertsData: boolean): Traced {
    const result = nested(() => this.template(file, scope, settings, convertsData)) ?? { value: file.text };
    return convertsData ? result : { ...result, mark: 'text' };
  }

  /**
   * Renders a string, or returns undefined if it holds no template. If it is only `{{ name }}`, a number, a boolean or
   * None keeps its type.
   */
  private template(
    { name, text }: TextFile,
    scope: Scope,
    settings: Settings,
    convertsData: boolean,
  ): Traced | undefined {
    spend(text.length);
    const source = readHeader(name, text, settings);
    if (!mayBeTemplate(source)) return undefined;
    const single = SINGLE_VARIABLE.exec(text)?.[1];
    const named = single === undefined ? undefined : (scope.boundValue(single) ?? scope.written(single));
    if (single && named && (named.value === null || isNumber(named.value))) return this.read(single, scope);
    return this.render(source, scope, convertsData, text);
  }

  frameFor(scope: Scope, settings: Settings, convertsData: boolean): Frame {
    const run: Run = {
      session: this,
      scope,
      settings,
      convertsData,
      spare: new Map(),
      changed: new Set(),
      used: this.pending.at(-1)?.used ?? new Set(),
      control: undefined,
    };
    return topFrame(run, true);
  }

  /**
   * Renders a source. Like Ansible, it adds line breaks until the result ends in at least as many as `written`, the
   * original text.
   */
  render(source: Source, scope: Scope, convertsData: boolean, written: string): Traced {
    const output = new Output();
    execTemplate(compile(source), this.frameFor(scope, source.settings, convertsData), output);
    const result = resultOf(output, convertsData);
    const { value } = result;
    if (typeof value !== 'string') return result;
    const ending = repeat(source.settings.newline_sequence, trailingNewlines(written) - trailingNewlines(value));
    if (!ending) return result;
    const endingSpan = { ...unplacedSpan(ending.length, undefined, undefined), literal: true };
    return { value: value + ending, spans: [...spansOf(result, value), endingSpan] };
  }
}

/**
 * Adds the variable's name to an error from a string in it. Such a string is in no file, so the error is located where
 * the variable is used.
 */
function inVariable(error: unknown, path: Path | undefined): unknown {
  if (!(error instanceof TemplateError)) return error;
  if (error.span?.file === '') error.span = undefined;
  if (!path || error.kind === 'undefined' || error.attributed) return error;
  error.message = `in ${formatPath(path)}: ${error.message}`;
  error.attributed = true;
  error.field ??= path;
  return error;
}
