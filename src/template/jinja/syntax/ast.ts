import type { Span } from '../../errors.ts';
import type { Operator } from '../values/arithmetic.ts';
import type { Ordering } from '../values/compare.ts';

export type Literal = null | boolean | bigint | number | string;
export type Comparison = Ordering | '==' | '!=' | 'in' | 'not in';

export interface ArgumentList {
  positional: Expression[];
  named: [name: string, value: Expression][];
  /** `*items` */
  spread?: Expression;
  /** `**entries` */
  spreadNamed?: Expression;
}

/** A filter or a test with its arguments. */
export interface Application {
  span: Span;
  name: string;
  args: ArgumentList;
}

export type Expression = { span: Span } & (
  | { kind: 'literal'; value: Literal }
  | { kind: 'name'; name: string }
  | { kind: 'list' | 'tuple' | 'concat'; items: Expression[] }
  | { kind: 'dict'; entries: [key: Expression, value: Expression][] }
  | { kind: 'attribute'; target: Expression; name: string }
  | { kind: 'item'; target: Expression; key: Expression }
  | { kind: 'slice'; target: Expression; bounds: [start: Expression, stop: Expression, stride: Expression] }
  | { kind: 'call'; callee: Expression; args: ArgumentList }
  | ({ kind: 'filter' | 'test'; input: Expression } & Application)
  | { kind: 'sign'; sign: '+' | '-'; operand: Expression }
  | { kind: 'not'; operand: Expression }
  | { kind: 'arithmetic'; operator: Operator; left: Expression; right: Expression }
  | { kind: 'and' | 'or'; left: Expression; right: Expression }
  | { kind: 'compare'; first: Expression; rest: [operator: Comparison, operand: Expression][] }
  | { kind: 'conditional'; test: Expression; chosen: Expression; otherwise: Expression | undefined }
);

/** What is assigned to: a name, a namespace's attribute, or several targets at once. */
export type Target = string | { namespace: string; attribute: string } | Target[];

export interface MacroDefinition {
  name: string;
  parameters: [name: string, fallback: Expression | undefined][];
  body: Statement[];
}

export type Statement = { span: Span } & (
  | { kind: 'text'; text: string }
  | { kind: 'output'; value: Expression }
  | { kind: 'if'; branches: { test: Expression; body: Statement[] }[]; otherwise: Statement[] }
  | {
      kind: 'for';
      target: Target;
      items: Expression;
      test: Expression | undefined;
      recursive: boolean;
      body: Statement[];
      otherwise: Statement[];
    }
  | { kind: 'set'; target: Target; value: Expression }
  | { kind: 'set-block'; target: Target; filters: Application[]; body: Statement[] }
  | { kind: 'filter-block'; filters: Application[]; body: Statement[] }
  | { kind: 'with'; bindings: [Target, Expression][]; body: Statement[] }
  | { kind: 'autoescape'; enabled: Expression; body: Statement[] }
  | ({ kind: 'macro' } & MacroDefinition)
  | ({ kind: 'call-block'; call: ExpressionOf<'call'> } & MacroDefinition)
  | { kind: 'include'; template: Expression; optional: boolean; withContext: boolean }
  | { kind: 'import'; template: Expression; alias: string; withContext: boolean }
  | { kind: 'from'; template: Expression; names: [name: string, alias: string][]; withContext: boolean }
  | { kind: 'extends'; template: Expression }
  | { kind: 'block'; name: string; scoped: boolean; required: boolean; body: Statement[] }
);

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { kind: Kind };
export type StatementOf<Kind extends Statement['kind']> = Statement & { kind: Kind };

export interface Template {
  body: Statement[];
  blocks: Map<string, StatementOf<'block'>>;
  /** Every filter and test that it names. */
  applications: [kind: 'filter' | 'test', application: Application][];
}
