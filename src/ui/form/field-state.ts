import type { Finding } from '../../data/finding.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { formatPath, getAt } from '../../data/path.ts';
import type { Field, Form } from '../../fields/field.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import { type Base, currentBase, currentOverrides } from '../state/layers.ts';
import { currentDescription, currentResult } from '../state/selectors.ts';
import type { State } from '../state/store.ts';
import { shownFindings } from '../state/unfinished.ts';
import { claimedKeys, fieldKey, formLeaves, locateField, locateFinding, UNAPPLIED } from './field-tree.ts';
import { combinedValue, isChanged, withoutKeys } from './overrides.ts';

export interface FieldState {
  value: Json | undefined;
  /** The keys that `value` leaves out, because they have fields of their own. */
  claimed: string[];
  changed: boolean;
  /** The default is an expression, and `value` is what it gives now. */
  computed: boolean;
  ineffective: boolean;
  secret: boolean;
  /** Its condition does not hold, so it shows only for a search, a problem or a change. */
  hidden: boolean;
  /** Whether `null` is offered, because it would delete a value beneath the edited layer. */
  nullable: boolean;
  findings: Finding[];
}

interface ResultIndex {
  of: readonly Finding[];
  findings: Map<Field, Finding[]>;
  hidden: Set<string>;
  ineffective: Set<string>;
  secrets: Set<string>;
}

const indexes = new WeakMap<AddonResult, ResultIndex>();

/** The current result, by field. */
export function resultIndex(state: State): ResultIndex | undefined {
  const result = currentResult(state);
  const form = currentDescription(state)?.form;
  if (!result || !form) return undefined;
  let index = indexes.get(result);
  const findings = shownFindings(state);
  if (index?.of !== findings) {
    index = {
      of: findings,
      findings: findingsByField(form, findings),
      hidden: new Set(result.hidden),
      ineffective: new Set(result.ineffective),
      secrets: new Set(result.secrets),
    };
    indexes.set(result, index);
  }
  return index;
}

function findingsByField(form: Form, findings: readonly Finding[]): Map<Field, Finding[]> {
  const byField = new Map<Field, Finding[]>();
  for (const finding of findings.flatMap((found) => withLimit(form, found))) {
    const field = locateFinding(form, finding)?.field;
    if (field) byField.set(field, [...(byField.get(field) ?? []), finding]);
  }
  return byField;
}

/** The API server blames a request that is above its limit. The limit, whose key differs only in that word, is marked too. */
function withLimit(form: Form, finding: Finding): Finding[] {
  const { rule, field: request } = finding;
  if (rule !== 'request-above-limit' || !request) return [finding];
  const limit = ['imits', 'imit']
    .map((ending) =>
      request.map((step) =>
        typeof step === 'string'
          ? step.replace(/(r)equests?/i, (_, first: string) => (first === 'r' ? 'l' : 'L') + ending)
          : step,
      ),
    )
    .find((path) => formatPath(path) !== formatPath(request) && locateField(form, path));
  return limit ? [finding, { ...finding, field: limit }] : [finding];
}

const NO_FIELDS: ReadonlySet<Field> = new Set();
const changes = new WeakMap<JsonObject, { base: Base; fields: ReadonlySet<Field> }>();

/** The fields of the current addon that differ from their defaults. */
export function changedFields(state: State): ReadonlySet<Field> {
  const description = currentBase(state);
  const overrides = currentOverrides(state);
  if (!description || !overrides) return NO_FIELDS;
  const known = changes.get(overrides);
  let changed = known?.base === description ? known.fields : undefined;
  if (!changed) {
    const { form } = description;
    changed = new Set(
      formLeaves(form).filter((field) => isChanged(description, overrides, field.path, claimedKeys(form, field))),
    );
    changes.set(overrides, { base: description, fields: changed });
  }
  return changed;
}

export function isFieldHidden(index: ResultIndex | undefined, field: Field, parents: Field[]): boolean {
  return [field, ...parents].some((part) => index?.hidden.has(fieldKey(part)));
}

/** All that `fieldState` depends on. */
export function fieldInputs(state: State, field: Field): unknown[] {
  return [field, currentOverrides(state), currentResult(state), currentBase(state), state.unfinished, state.reviews];
}

export function fieldState(state: State, field: Field): FieldState {
  const description = currentBase(state);
  const overrides = currentOverrides(state) ?? {};
  const index = resultIndex(state);
  const key = fieldKey(field);
  const written = description && combinedValue(description, overrides, field.path);
  const changed = changedFields(state).has(field);
  const isExpression = description?.traits.hasVariables === true && /\{[{%]/.test(JSON.stringify(written) ?? '');
  const followsOthers =
    getAt(overrides, field.path) === undefined && !changed && (isExpression || written === undefined);
  const effective = followsOthers ? getAt(currentResult(state)?.values, field.path) : undefined;
  const below = description && getAt(description.defaults, field.path);
  // A switch or a choice that is unset shows what the program then does. A text shows that as its placeholder.
  const fallback = below === undefined && /^(switch|select)$/.test(field.control.kind) ? field.default : undefined;
  const value = [effective, written, fallback].find((candidate) => candidate !== undefined);
  const claimed = description ? claimedKeys(description.form, field) : [];
  return {
    value: withoutKeys(value, claimed),
    claimed,
    hidden: index?.hidden.has(key) ?? false,
    nullable:
      description?.traits.nullDeletes === true && !field.otherKeys && (below ?? null) !== null && value !== null,
    changed,
    computed: isExpression && followsOthers,
    ineffective: index?.ineffective.has(key) ?? false,
    secret: field.secret || (index?.secrets.has(key) ?? false),
    findings: index?.findings.get(field) ?? [],
  };
}

/** The value that a field shows, as far as the edited layer and those beneath it tell. */
export function writtenValue(state: State, field: Field): Json | undefined {
  const base = currentBase(state);
  const value = base && combinedValue(base, currentOverrides(state) ?? {}, field.path);
  return base && withoutKeys(value, claimedKeys(base.form, field));
}

/** The fields that a reset would change: those that differ from their defaults, and those that hold a draft. */
export function resettableFields(state: State): Field[] {
  const drafted = [...(resultIndex(state)?.findings ?? [])].flatMap(([field, findings]) =>
    findings.some(({ rule }) => rule === UNAPPLIED) ? [field] : [],
  );
  return [...new Set([...changedFields(state), ...drafted])];
}
