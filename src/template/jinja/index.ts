/** Jinja as ansible-core 2.17 runs it. */
import type { TextFile } from '../../data/files.ts';
import type { Path } from '../../data/path.ts';
import type { Budget } from '../budget.ts';
import type { Deps, TracedText } from '../trace.ts';
import type { Scope } from './scope.ts';
import type { Traced, Value } from './values/value.ts';

export { type Host, Scope } from './scope.ts';
export { fromJson, fromYaml, readVariables, toJson } from './values/convert.ts';
export { Dict, List, type Traced, Undefined, type Value, Vaulted } from './values/value.ts';

/** Evaluates on one budget, and records what it read. Every method throws a `TemplateError` where Ansible fails. */
export declare class Renderer {
  constructor(budget?: Budget);
  /** As the template module does. */
  render(file: TextFile, scope: Scope, options?: { trimBlocks?: boolean; lstripBlocks?: boolean }): TracedText;
  /** A bare expression, without braces. The result may be `Undefined`. */
  evaluate(expression: string, scope: Scope): Traced;
  /** A `when`: a boolean, an expression, or a list of those that must all hold. */
  condition(when: Value, scope: Scope): { holds: boolean; deps: Deps };
  /** Templates every string in a value, as Ansible does with a task's arguments. */
  expand(value: Value, scope: Scope): Traced;
  /** One variable, evaluated. The result may be `Undefined`. */
  variable(name: string, scope: Scope): Traced;
  /** The values that decided any result so far, exactly. */
  reads(): Path[];
  /** Every top-level name that was looked up, defined or not. */
  readonly variables: ReadonlySet<string>;
  /** The names given to `lookup('env')`. */
  readonly environment: ReadonlySet<string>;
  readonly usesSeed: boolean;
}

/** A scope as a mapping whose variables are evaluated on use: one host of `hostvars`. */
export declare function scopeView(scope: () => Scope): Value;
/** The items of a list, or the keys of a dict, each with its own trace. */
export declare function itemsOf(container: Traced): Traced[];
/** All that a value and its items depend on. */
export declare function deepDeps(traced: Traced): Deps;
/** Python's `str`. */
export declare function str(value: Value): string;
/** Python's `ast.literal_eval`, which Ansible applies to the values of an INI inventory. */
export declare function readLiteral(text: string): Value | undefined;

export interface VariableUse {
  /** As far as it is written out: `a.b[c]` gives `a.b`. */
  path: Path;
  /** Behind `default`, or tested with `is defined` here or in an enclosing condition. */
  guarded: boolean;
  /** Reached only in a branch, a loop or a macro. */
  conditional: boolean;
  type?: 'string' | 'boolean' | 'number' | 'array' | 'object';
  /** The literal that `default` gives it. */
  fallback?: Value;
  line: number;
}

export interface Analysis {
  uses: VariableUse[];
  /** `path is version('1.2', '>=')`. */
  versions: { path: Path; version: string; operator: string }[];
  /** The names given to `lookup('env')`. */
  environment: string[];
  /** Files that are named by a literal. */
  includes: { name: string; kind: 'template' | 'file'; conditional: boolean }[];
}

/** These throw a `TemplateError` for bad syntax. */
export declare function analyzeTemplate(file: TextFile): Analysis;
export declare function analyzeExpression(expression: string): Analysis;
/** Every templated string in a variable's value. One with bad syntax is passed over. */
export declare function analyzeValue(value: Value): Analysis;
