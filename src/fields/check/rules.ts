import { Meter } from '../../data/cel.ts';
import type { Finding } from '../../data/finding.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { listAt, textAt } from '../shape/schema.ts';
import type { Shape } from '../shape/shape.ts';
import { compile, type Expression, toCel } from './cel.ts';

/** The budget of loop iterations that all the expressions of one check share. */
const MAX_TURNS = 1_000_000;

/** The compiled expressions of one addon, by their source. */
export type Expressions = Map<string, Expression | string>;

/** Evaluates `x-when` and `x-validations` for one set of values. */
export class Rules {
  /** A warning for each expression that is not valid. */
  readonly faults = new Map<string, Finding>();
  private readonly expressions: Expressions;
  private readonly kubeMinor: bigint;
  private readonly convertValues: () => unknown;
  private readonly meter = new Meter(MAX_TURNS);
  private values: unknown;

  constructor(expressions: Expressions, root: Shape, values: JsonObject, kubeMinor: number) {
    this.expressions = expressions;
    this.kubeMinor = BigInt(kubeMinor);
    this.convertValues = () => toCel(values, root);
  }

  /** A condition that cannot be evaluated hides nothing. */
  hides(shape: Shape, path: Path): boolean {
    return this.evaluate(textAt(shape.schema, 'x-when'), path.slice(0, -1)) === false;
  }

  check(shape: Shape, path: Path): Finding[] {
    return listAt(shape.schema, 'x-validations').flatMap((rule): Finding[] => {
      const compute = (keyword: string): Json | undefined => this.evaluate(textAt(rule, keyword), path);
      if (compute('rule') !== false) return [];
      const textOf = (keyword: string): string | undefined =>
        compute(`${keyword}Expression`)?.toString() ?? textAt(rule, keyword);
      const severity = textAt(rule, 'severity');
      const field = [
        ...path,
        ...listAt(rule, 'fieldPath').map((step) => (typeof step === 'number' ? step : String(step))),
      ];
      const suggestion = compute('suggestionExpression');
      return [
        {
          severity: severity === 'warning' || severity === 'info' ? severity : 'error',
          rule: textAt(rule, 'id') ?? 'addon-rule',
          message: textOf('message') ?? 'The values break a rule of the addon.',
          fix: textOf('fix') ?? 'Change the value.',
          ...(field.length > 0 && { field }),
          ...(suggestion !== undefined && { suggestion }),
        },
      ];
    });
  }

  private evaluate(source: string | undefined, selfPath: Path): Json | undefined {
    if (source === undefined) return undefined;
    const expression = this.expressions.get(source) ?? compile(source);
    this.expressions.set(source, expression);
    if (typeof expression === 'string') return this.leaveOut(source, expression);
    this.values ??= this.convertValues();
    const self = selfPath.reduce(
      (value, step) =>
        value instanceof Map ? value.get(step) : Array.isArray(value) ? value[Number(step)] : undefined,
      this.values,
    );
    const result = expression({ self: self ?? new Map(), values: this.values, kubeMinor: this.kubeMinor }, this.meter);
    if (result !== undefined || !this.meter.exhausted) return result;
    return this.leaveOut('', `its loops run past the limit of ${MAX_TURNS / 1e6} million turns`);
  }

  private leaveOut(source: string, reason: string): undefined {
    this.faults.set(source, {
      severity: 'warning',
      rule: 'invalid-rule',
      message: `A rule in the addon's schema is not applied: ${reason}.`,
      fix: 'Correct it in values.schema.json.',
    });
  }
}
