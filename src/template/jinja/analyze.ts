/** Static analysis: finds the variables and files that a template uses, without running it. */
import type { TextFile } from '../../data/files.ts';
import { type Path, startsWith } from '../../data/path.ts';
import { Budget } from '../budget.ts';
import { TemplateError } from '../errors.ts';
import { pluginName } from './exec/lookup.ts';
import { SUPPLIED_NAMES } from './exec/supplied.ts';
import { shortName } from './filters/index.ts';
import { inputTypeOf, literalOf, receiverTypeOf, typeOfLiteral, type UseType } from './infer.ts';
import { metered, step, withinStack } from './meter.ts';
import type { Expression, ExpressionOf, Statement } from './syntax/ast.ts';
import { parseCached } from './syntax/cache.ts';
import { expressionSource } from './syntax/expression.ts';
import {
  mayBeTemplate,
  readHeader,
  type Source,
  settingsWith,
  type TemplateOptions,
  VARIABLE_SETTINGS,
} from './syntax/settings.ts';
import { argumentsOf, bodiesOf, expressionsOf, namesDefinedBy, namesOf, operandsOf } from './syntax/walk.ts';
import { Dict, List, type Traced, type Value } from './values/value.ts';

export interface VariableUse {
  /** The path as far as it is constant. For `a.b[c]` that is `a.b`. */
  path: Path;
  /** Whether the use is followed by `default`, or tested with `is defined` here or in an enclosing condition. */
  guarded: boolean;
  /** Whether the use is inside a branch, a loop or a macro, and so may never run. */
  conditional: boolean;
  type?: UseType;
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

/** What is known at one place in a template. */
interface Place {
  locals: Set<string>;
  conditional: boolean;
  /** The paths that a condition has shown to be defined. */
  defined: readonly Path[];
}

type Usage = Pick<VariableUse, 'guarded' | 'type' | 'fallback'>;

const MACRO_NAMES = ['caller', 'varargs', 'kwargs'];

/** Throws a `TemplateError` for bad syntax. */
export function analyzeTemplate(file: TextFile, options: TemplateOptions = {}): Analysis {
  return analyze((analyzer) => analyzer.visitSource(readHeader(file.name, file.text, settingsWith(options))));
}

/** Throws a `TemplateError` for bad syntax. */
export function analyzeExpression(expression: string): Analysis {
  const source = readHeader('', expression, VARIABLE_SETTINGS);
  return analyze((analyzer) => analyzer.visitSource(mayBeTemplate(source) ? source : expressionSource(expression)));
}

/** Analyzes every templated string in a variable's value. Strings with bad syntax are skipped. */
export function analyzeValue(value: Value): Analysis {
  return analyze((analyzer) => analyzer.visitValue({ value }));
}

function analyze(visit: (analyzer: Analyzer) => void): Analysis {
  const analyzer = new Analyzer();
  metered(new Budget(), () => withinStack(() => visit(analyzer)));
  return analyzer.analysis;
}

function textOf(node: Expression | undefined): string | undefined {
  return node?.kind === 'literal' && node.value !== null ? String(node.value) : undefined;
}

/** The variable path that an expression spells out in full. */
function pathOf(node: Expression, place: Place): Path | undefined {
  step();
  if (node.kind === 'name')
    return place.locals.has(node.name) || SUPPLIED_NAMES.includes(node.name) ? undefined : [node.name];
  if (node.kind !== 'attribute' && node.kind !== 'item') return undefined;
  const key = node.kind === 'attribute' ? node.name : node.key.kind === 'literal' ? node.key.value : null;
  const parent = typeof key === 'string' || typeof key === 'bigint' ? pathOf(node.target, place) : undefined;
  return parent && [...parent, typeof key === 'string' ? key : Number(key)];
}

/** The paths that must be defined for a condition to come out as `outcome`. */
function definedWhen(node: Expression, outcome: boolean, place: Place): Path[] {
  if (node.kind === 'not') return definedWhen(node.operand, !outcome, place);
  if (node.kind === 'and' || node.kind === 'or') {
    const needsBoth = outcome === (node.kind === 'and');
    return needsBoth ? [node.left, node.right].flatMap((side) => definedWhen(side, outcome, place)) : [];
  }
  if (node.kind === 'compare' && outcome) return definedWhen(node.first, outcome, place);
  if (node.kind !== 'test' && node.kind !== 'filter') return [];
  const name = shortName(node.name);
  const proves =
    node.kind === 'test' ? name === (outcome ? 'defined' : 'undefined') : outcome && /^(d|default)$/.test(name);
  const path = proves && pathOf(node.input, place);
  return path ? [path] : node.kind === 'filter' ? definedWhen(node.input, outcome, place) : [];
}

function branch(place: Place, test: Expression, outcome: boolean): Place {
  step(place.defined.length);
  return { ...place, conditional: true, defined: [...place.defined, ...definedWhen(test, outcome, place)] };
}

function innerPlace(place: Place, names: readonly string[], conditional: boolean): Place {
  step(place.locals.size);
  return { ...place, locals: new Set([...place.locals, ...names]), conditional: place.conditional || conditional };
}

class Analyzer {
  readonly analysis: Analysis = { uses: [], versions: [], environment: [], includes: [] };

  visitSource(source: Source): void {
    const { body, blocks } = parseCached(source);
    const macros = body.flatMap((node) => (node.kind === 'macro' ? node.name : []));
    this.visitBody(body, {
      locals: new Set([...macros, ...(blocks.size ? ['self', 'super'] : [])]),
      conditional: false,
      defined: [],
    });
  }

  visitValue({ value, mark }: Traced): void {
    if (value instanceof List) for (const item of value.items) this.visitValue(item);
    if (value instanceof Dict) for (const [, item] of value.entries()) this.visitValue(item);
    if (typeof value !== 'string' || mark === 'unsafe') return;
    try {
      const source = readHeader('', value, VARIABLE_SETTINGS);
      if (mayBeTemplate(source)) this.visitSource(source);
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
    }
  }

  private visitBody(body: readonly Statement[], place: Place): void {
    for (const node of body) {
      this.visitStatement(node, place);
      for (const name of namesDefinedBy(node)) place.locals.add(name);
    }
  }

  private visitStatement(node: Statement, place: Place): void {
    if (node.kind === 'if') {
      let rest = place;
      for (const { test, body } of node.branches) {
        this.visit(test, rest, 'boolean');
        this.visitBody(body, branch(rest, test, true));
        rest = branch(rest, test, false);
      }
      this.visitBody(node.otherwise, rest);
    } else if (node.kind === 'for') {
      this.visit(node.items, place, 'array');
      const turn = innerPlace(place, [...namesOf(node.target), 'loop'], true);
      if (node.test) this.visit(node.test, turn, 'boolean');
      this.visitBody(node.body, node.test ? branch(turn, node.test, true) : turn);
      this.visitBody(node.otherwise, innerPlace(place, [], true));
    } else {
      const isMacro = node.kind === 'macro' || node.kind === 'call-block';
      const bound = node.kind === 'with' ? node.bindings.flatMap(([target]) => namesOf(target)) : [];
      const names = isMacro ? [...node.parameters.map(([name]) => name), node.name, ...MACRO_NAMES] : bound;
      for (const expression of expressionsOf(node))
        this.visit(expression, node.kind === 'macro' ? innerPlace(place, names, true) : place);
      for (const body of bodiesOf(node)) this.visitBody(body, innerPlace(place, names, isMacro));
      if (!('template' in node)) return;
      for (const name of node.template.kind === 'list' ? node.template.items : [node.template])
        this.noteFile(name, 'template', place);
    }
  }

  private noteFile(node: Expression, kind: 'template' | 'file', { conditional }: Place): void {
    const name = textOf(node);
    if (name !== undefined) this.analysis.includes.push({ name, kind, conditional });
  }

  private noteUse(path: Path, node: Expression, place: Place, usage: Usage): void {
    step(place.defined.length);
    const isProven = place.defined.some((known) => startsWith(path, known) || startsWith(known, path));
    this.analysis.uses.push({
      ...usage,
      path,
      guarded: usage.guarded || isProven,
      conditional: place.conditional,
      line: node.span.line,
    });
  }

  private visit(node: Expression, place: Place, type?: UseType, guard?: Omit<Usage, 'type'>): void {
    const path = pathOf(node, place);
    if (path) {
      this.noteUse(path, node, place, { guarded: false, ...guard, ...(type && { type }) });
      return;
    }
    switch (node.kind) {
      case 'attribute':
      case 'item':
        this.visit(
          node.target,
          place,
          node.kind === 'item' && node.key.kind !== 'sign' ? 'object' : undefined,
          guard && { guarded: true },
        );
        if (node.kind === 'item') this.visit(node.key, place);
        break;
      case 'filter':
      case 'test':
        this.visitApplication(node, place, type);
        break;
      case 'call':
        this.visitCall(node, place);
        break;
      case 'not':
        this.visit(node.operand, place, 'boolean');
        break;
      case 'and':
      case 'or':
        this.visit(node.left, place, type);
        this.visit(node.right, branch(place, node.left, node.kind === 'and'), type);
        break;
      case 'conditional':
        this.visit(node.test, place, 'boolean');
        this.visit(node.chosen, branch(place, node.test, true), type, guard);
        if (node.otherwise) this.visit(node.otherwise, branch(place, node.test, false), type, guard);
        break;
      default:
        this.visitOperands(node, place);
    }
  }

  /** Visits the operands of an operator. A variable next to a literal is assumed to have the literal's type. */
  private visitOperands(node: Expression, place: Place): void {
    const operands = operandsOf(node);
    const operator =
      node.kind === 'compare' ? node.rest[0]?.[0] : node.kind === 'arithmetic' ? node.operator : undefined;
    const [left, right] = operator ? operands.map(literalOf) : [];
    const types = operator?.endsWith('in')
      ? [right instanceof List ? typeOfLiteral(right.items[0]?.value) : undefined, 'array' as const]
      : [typeOfLiteral(right), operator === '%' ? undefined : typeOfLiteral(left)];
    for (const [index, operand] of operands.entries()) this.visit(operand, place, types[index]);
  }

  private visitApplication(node: ExpressionOf<'filter' | 'test'>, place: Place, wanted: UseType | undefined): void {
    const name = shortName(node.name);
    const [first, second] = node.args.positional;
    if (node.kind === 'filter' && (name === 'default' || name === 'd')) {
      const fallback = first && literalOf(first);
      this.visit(node.input, place, typeOfLiteral(fallback) ?? wanted, {
        guarded: true,
        ...(fallback !== undefined && { fallback }),
      });
      for (const argument of argumentsOf(node.args)) this.visit(argument, { ...place, conditional: true }, wanted);
      return;
    }
    const guards = node.kind === 'test' && (name === 'defined' || name === 'undefined');
    this.visit(node.input, place, inputTypeOf(node.kind, name), guards ? { guarded: true } : undefined);
    const argumentPlace = name === 'ternary' ? { ...place, conditional: true } : place;
    for (const argument of argumentsOf(node.args))
      this.visit(argument, argumentPlace, name === 'combine' ? 'object' : undefined);
    if (node.kind !== 'test' || (name !== 'version' && name !== 'version_compare')) return;
    let subject = node.input;
    while (subject.kind === 'filter') subject = subject.input;
    const named = new Map(node.args.named);
    const [path, version] = [pathOf(subject, place), textOf(first ?? named.get('version'))];
    if (path && version)
      this.analysis.versions.push({ path, version, operator: textOf(second ?? named.get('operator')) ?? '==' });
  }

  private visitCall({ callee, args }: ExpressionOf<'call'>, place: Place): void {
    for (const argument of argumentsOf(args))
      this.visit(argument, place, callee.kind === 'name' && callee.name === 'range' ? 'number' : undefined);
    if (callee.kind === 'attribute') this.visit(callee.target, place, receiverTypeOf(callee.name));
    else if (callee.kind !== 'name') this.visit(callee, place);
    if (callee.kind !== 'name' || !['lookup', 'query', 'q'].includes(callee.name)) return;
    const [first, ...terms] = args.positional;
    const plugin = pluginName(textOf(first) ?? '');
    for (const term of terms) {
      const name = textOf(term);
      if (plugin === 'template' || plugin === 'file') this.noteFile(term, plugin, place);
      if (name !== undefined && plugin === 'env') this.analysis.environment.push(name);
      if (name !== undefined && plugin === 'vars')
        this.noteUse([name], term, place, { guarded: args.named.some(([key]) => key === 'default') });
    }
  }
}
