import type { TextFile } from '../../data/files.ts';
import type { Path } from '../../data/path.ts';
import { Budget } from '../budget.ts';
import { TemplateError } from '../errors.ts';
import { type Deps, joinDeps, pathsOf, type TracedText } from '../trace.ts';
import { compile } from './exec/compose.ts';
import { evaluate, undefinedVariable } from './exec/eval.ts';
import { ScopeView } from './exec/supplied.ts';
import { Templar } from './exec/templar.ts';
import { metered, withinStack } from './meter.ts';
import type { Scope } from './scope.ts';
import { expressionOf, expressionSource } from './syntax/expression.ts';
import { FILE_SETTINGS, mayBeTemplate, readHeader, settingsWith, type TemplateOptions } from './syntax/settings.ts';
import { truth } from './values/compare.ts';
import { deepDeps, shallowDeps, under } from './values/origin.ts';
import { str } from './values/print.ts';
import { spansOf } from './values/spans.ts';
import { List, type Traced, type Value } from './values/value.ts';

/**
 * The templar of the call in progress. A `ScopeView` outlives any one render, so it evaluates variables through this.
 */
let running: Templar | undefined;

/** A scope as a mapping whose variables are evaluated on use: one host of `hostvars`. */
export function scopeView(scope: () => Scope): Value {
  return new ScopeView(scope, (name, host) => (running ?? new Templar()).read(name, host));
}

/** Evaluates on one budget, and records what it read. Every method throws a `TemplateError` where Ansible fails. */
export class Renderer {
  private readonly budget: Budget;
  private readonly templar = new Templar();
  private readonly results: (() => Deps)[] = [];

  constructor(budget: Budget = new Budget()) {
    this.budget = budget;
  }

  /** Renders a file as Ansible's `template` module does. */
  render(file: TextFile, scope: Scope, options: TemplateOptions = {}): TracedText {
    try {
      return this.run(() => {
        const result = this.templar.render(
          readHeader(file.name, file.text, settingsWith(options)),
          scope,
          false,
          file.text,
        );
        const text = str(result.value);
        const spans = spansOf(result, text);
        this.results.push(() =>
          spans.reduce((all: Deps, span) => joinDeps(joinDeps(all, span.data), span.control), undefined),
        );
        return { text, spans };
      });
    } catch (error) {
      if (error instanceof TemplateError) error.span ??= { file: file.name, line: 1, column: 1 };
      throw error;
    }
  }

  /** A bare expression, without braces. The result may be `Undefined`. */
  evaluate(expression: string, scope: Scope): Traced {
    return this.run(() => this.noted(this.evaluateBare(expression, scope)));
  }

  /** A `when`: a boolean, an expression, or a list of those that must all hold. */
  condition(when: Value, scope: Scope): { holds: boolean; deps: Deps } {
    return this.run(() => {
      let deps: Deps;
      const holds = (when instanceof List ? when.values() : [when]).every((part) => {
        if (part === null || part === '') return true;
        const result = this.evaluateCondition(part, scope);
        deps = joinDeps(deps, shallowDeps(result));
        return truth(result.value);
      });
      this.results.push(() => deps);
      return { holds, deps };
    });
  }

  /** Templates every string in a value, as Ansible does with a task's arguments. */
  expand(value: Value, scope: Scope): Traced {
    return this.run(() => this.noted(this.templar.expand({ value }, scope)));
  }

  /** One variable, evaluated. The result may be `Undefined`. */
  variable(name: string, scope: Scope): Traced {
    return this.run(() => this.noted(this.templar.read(name, scope) ?? undefinedVariable(name)));
  }

  /** The values that decided any result so far, exactly. */
  reads(): Path[] {
    return pathsOf(this.results.reduce((all: Deps, deps) => joinDeps(all, deps()), undefined));
  }

  /** Every top-level name that was looked up, defined or not. */
  get variables(): ReadonlySet<string> {
    return this.templar.footprint.variables;
  }

  /** The names given to `lookup('env')`. */
  get environment(): ReadonlySet<string> {
    return this.templar.footprint.environment;
  }

  get usesSeed(): boolean {
    return this.templar.footprint.usesSeed;
  }

  private run<T>(action: () => T): T {
    const outer = running;
    running = this.templar;
    try {
      return metered(this.budget, () => withinStack(action));
    } catch (error) {
      if (error instanceof TemplateError && error.span?.file === '') error.span = undefined;
      throw error;
    } finally {
      running = outer;
    }
  }

  private noted(result: Traced): Traced {
    const deps = deepDeps(result);
    this.results.push(() => deps);
    return result;
  }

  private evaluateBare(expression: string, scope: Scope): Traced {
    const node = expressionOf(compile(expressionSource(expression)));
    return evaluate(node, this.templar.frameFor(scope, FILE_SETTINGS, true));
  }

  /** A condition that holds `{{ }}` is templated first, and what comes of that is the expression. */
  private evaluateCondition(part: Value, scope: Scope): Traced {
    const isTemplate = typeof part === 'string' && mayBeTemplate(readHeader('', part, FILE_SETTINGS));
    const expanded = isTemplate ? this.templar.expand({ value: part }, scope) : { value: part };
    if (typeof expanded.value !== 'string' || expanded.value === '') return expanded;
    return under(this.evaluateBare(expanded.value, scope), shallowDeps(expanded));
  }
}
