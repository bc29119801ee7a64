import type { Finding } from '../../data/finding.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, type Path } from '../../data/path.ts';
import type { YamlDialect } from '../../data/yaml/values.ts';
import { listAt, typesOf } from '../shape/schema.ts';
import type { Shape } from '../shape/shape.ts';
import { checkFormat } from './formats.ts';
import { checkKubernetesShape } from './kubernetes.ts';
import { nearestName } from './limits.ts';
import { matchesPattern } from './pattern.ts';
import { type Problem, show } from './problem.ts';
import type { Rules } from './rules.ts';
import { checkSample } from './samples.ts';
import type { OverridesSource } from './source.ts';
import { hasType } from './types.ts';
import { checkValue, weigh } from './value.ts';

/** These end the walk through a recursive schema. */
const MAX_VISITS = 200_000;
const MAX_DEPTH_WITHOUT_DATA = 6;

export const MISSING: Problem = { rule: 'value-required', message: 'is required', fix: 'Give it a value.' };

const NULL: Problem = { rule: 'value-type', message: 'must not be null', fix: 'Give it a value, or remove it.' };

interface Visit {
  shape: Shape;
  path: Path;
  /** The value in effect, and the override behind it. */
  value: Json | undefined;
  override: Json | undefined;
  /** How many steps the walk has taken since it last moved into a value. */
  idle: number;
}

interface WalkContext {
  dialect: YamlDialect;
  /** Whether values that nobody changed are checked too. Otherwise they are the business of the addon's author. */
  everything: boolean;
  rules: Rules;
  /** The words that presets use in place of the user's own. */
  samples: readonly string[];
  source: OverridesSource;
}

export function findingOf({ message, severity, ...rest }: Problem, field: Path): Finding {
  return { severity: severity ?? 'error', ...rest, message: `${formatPath(field) || 'The values'} ${message}.`, field };
}

/** One pass over the values along their shapes. */
export class Walk {
  readonly hidden: Path[] = [];
  /** Overrides that their object does not declare. */
  readonly undeclared: { path: Path; parent: Shape }[] = [];
  private readonly context: WalkContext;
  private visits = 0;

  constructor(context: WalkContext) {
    this.context = context;
  }

  visit(visit: Visit): Finding[] {
    const { shape, path, override, idle } = visit;
    const { dialect, everything, rules, samples, source } = this.context;
    if (idle > MAX_DEPTH_WITHOUT_DATA || this.visits++ > MAX_VISITS) return [];
    const value = visit.value === undefined ? (override ?? undefined) : visit.value;
    if (everything && dialect === 'go' && visit.value === null && refusesNull(shape)) return [findingOf(NULL, path)];
    // Ansible prints null as None, where Helm drops the default.
    const isUnset = value === undefined || (value === null && (dialect === 'go' || (shape.default ?? null) === null));
    if (isUnset) return everything ? [...this.visitKeys(visit, {}, false), ...this.visitItems(visit, [])] : [];
    if (isExpression(value) && (dialect === 'python' || !everything)) return [];

    const written = (): string | undefined => source.plainTextOf(path);
    const computed = isExpression(override ?? shape.default);
    const problem = checkValue({ shape, value, dialect, computed, written }) ?? checkSample(override, samples);
    const findings = problem ? [findingOf(problem, path)] : this.visitBranches({ ...visit, value });
    if (findings.some(isError) && (typeof value !== 'object' || problem?.rule === 'value-type')) return findings;
    const inner = isObject(value)
      ? this.visitKeys(visit, value, true)
      : Array.isArray(value)
        ? this.visitItems(visit, value)
        : [];
    const together = inner.length ? [] : checkKubernetesShape(shape.format, value);
    return [
      ...findings,
      ...inner,
      ...together.map(({ at, ...rest }) => findingOf(weigh(rest, shape.impliedAuthority) as Problem, [...path, ...at])),
      ...rules.check(shape, path),
    ];
  }

  /** Any alternative will do. Where none does, the one that comes nearest explains why. */
  private visitBranches(visit: Visit & { value: Json }): Finding[] {
    const { shape, path, value, idle } = visit;
    if (!shape.branches.length || shape.choices.length) return [];
    const undeclaredCount = this.undeclared.length;
    const results = shape.branches.map((branch) => {
      const findings = this.visit({ ...visit, shape: branch, idle: idle + 1 });
      const fits = !branch.schema.type || hasType(value, typesOf(branch.schema));
      const misses = findings
        .filter(isError)
        .map(({ rule, field = path }) => (rule === 'value-choice' && field.length > path.length ? 10 : 1));
      return { findings, distance: misses.reduce((sum, miss) => sum + miss, fits ? 0 : misses.length * 100) };
    });
    this.undeclared.length = undeclaredCount;
    return (
      results.toSorted((a, b) => a.distance - b.distance || a.findings.length - b.findings.length)[0]?.findings ?? []
    );
  }

  private visitItems({ shape, path, override }: Visit, items: Json[]): Finding[] {
    const item = shape.part('items');
    if (!item) return [];
    // `x-when` is also evaluated for the next row, so that a row that the user adds shows the right columns at once.
    for (const [key, column] of this.context.everything ? item.children : []) {
      const next = [...path, items.length, key];
      if (this.context.rules.hides(column, next)) this.hide(column, next, 0);
    }
    return items.flatMap((value, index) => {
      const written = Array.isArray(override) ? override[index] : override;
      return this.visit({ shape: item, path: [...path, index], value, override: written, idle: 0 });
    });
  }

  private visitKeys(visit: Visit, object: JsonObject, present: boolean): Finding[] {
    const { shape, path, override } = visit;
    const overridden = isObject(override) ? Object.keys(override) : isExpression(override) ? Object.keys(object) : [];
    // An object's `required` keys are checked only if the object is itself required or overridden.
    const required =
      present && (override !== undefined || shape.required) ? listAt(shape.schema, 'required').map(String) : [];
    const keys = new Set([...(this.context.everything ? shape.children.keys() : []), ...required, ...overridden]);
    return [...keys].flatMap((key) => {
      const childPath = [...path, key];
      const declared = shape.children.get(key);
      if (declared && this.context.rules.hides(declared, childPath)) return this.hide(declared, childPath, 0);
      const value = getKey(object, key);
      const written = isExpression(override) ? override : getKey(override, key);
      const isNull =
        (value ?? written ?? null) === null && !(value === null && typesOf(declared?.schema).includes('null'));
      if (isNull && required.includes(key)) return [findingOf(MISSING, childPath)];
      const keyFindings = declared || (written === null && value === undefined) ? [] : this.checkKey(shape, childPath);
      const child = declared ?? patternShape(shape, key) ?? shape.part('additionalProperties');
      if (!child || keyFindings.some(isError)) return keyFindings;
      const idle = value === undefined ? visit.idle + 1 : 0;
      return [...keyFindings, ...this.visit({ shape: child, path: childPath, value, override: written, idle })];
    });
  }

  /** Checks a key that its object's schema does not list. */
  private checkKey(parent: Shape, path: Path): Finding[] {
    const key = String(path.at(-1));
    const names = parent.part('propertyNames');
    const problem =
      names?.format && !isExpression(key) ? weigh(checkFormat(names.format, key || ' '), names.authority) : undefined;
    if (problem) {
      const { suggestion: _, ...rest } = problem;
      const message = `${show(key)} in ${formatPath(path.slice(0, -1))} ${problem.message}.`;
      return [{ ...findingOf(rest, path), message, inKey: true }];
    }
    const [additional, authority] = parent.lookUp('additionalProperties');
    const mayMatch = parent.patterns.some(([pattern]) => matchesPattern(pattern, key) !== false);
    if (parent.part('additionalProperties') || mayMatch) return [];
    if (additional === false && path.length > 1) {
      const meant = nearestName(key, [...parent.children.keys()]);
      const fix = meant
        ? `Did you mean ${meant}?`
        : `Use only these keys: ${[...parent.children.keys()].slice(0, 12).join(', ')}.`;
      const refusal = weigh({ rule: 'unknown-value', message: 'is not allowed here', fix }, authority) as Problem;
      return [{ ...findingOf(refusal, path), inKey: true }];
    }
    const isListed = path.every((step) => typeof step === 'string') && !parent.branches.length;
    if (isListed && (parent.children.size || path.length === 1)) this.undeclared.push({ path, parent });
    return [];
  }

  /** Fields within a hidden object are named too, since a form may show them in other sections. */
  private hide(shape: Shape, path: Path, depth: number): Finding[] {
    this.hidden.push(path);
    if (depth >= MAX_DEPTH_WITHOUT_DATA || this.visits++ > MAX_VISITS) return [];
    return [...shape.children].flatMap(([key, child]) => this.hide(child, [...path, key], depth + 1));
  }
}

function patternShape(parent: Shape, key: string): Shape | undefined {
  return parent.patterns.find(([pattern]) => matchesPattern(pattern, key))?.[1];
}

/** Helm keeps a null that has no default to delete, and holds it to the schema like any other value. */
function refusesNull({ schema, authority, default: initial }: Shape): boolean {
  const types = typesOf(schema);
  return authority === 'schema' && initial === undefined && types.length > 0 && !types.includes('null');
}

function isExpression(value: Json | undefined): value is string {
  return typeof value === 'string' && /\{[{%]/.test(value);
}

function isError({ severity }: Finding): boolean {
  return severity === 'error';
}
