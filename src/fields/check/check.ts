import type { Finding } from '../../data/finding.ts';
import type { JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path, startsWith } from '../../data/path.ts';
import type { YamlDialect } from '../../data/yaml/values.ts';
import { listAt } from '../shape/schema.ts';
import type { NamedValue, Shape } from '../shape/shape.ts';
import { type Expressions, Rules } from './rules.ts';
import type { OverridesSource } from './source.ts';
import { checkUnknownKeys } from './unknown-keys.ts';
import { findingOf, MISSING, Walk } from './walk.ts';

/** How many `x-samples` are used. Every text among the overrides is searched for each. */
const MAX_SAMPLES = 50;

export interface CheckInput {
  /** The overrides as written, and as read. */
  source: OverridesSource;
  overrides: JsonObject;
  /** The values in effect: defaults and overrides combined, expressions evaluated where they can be. */
  values: JsonObject;
  kubeMinor: number;
  /** The values that the render looked at. Absent when it failed. */
  reads?: readonly Path[] | undefined;
}

export interface FieldReport {
  findings: Finding[];
  /** The fields that `x-when` hides now, and all fields within them. */
  hidden: Path[];
}

interface Known {
  root: Shape;
  dialect: YamlDialect;
  curated: boolean;
  undeclared: readonly NamedValue[];
  fieldPaths: Path[];
}

/** The finding for a needed value that is unset. An unset switch already looks off, so `false` is suggested. */
function missingFinding({ path, type }: NamedValue): Finding {
  return findingOf(
    type === 'boolean' ? { ...MISSING, fix: 'Switch it on, or set it to false.', suggestion: false } : MISSING,
    path,
  );
}

export function createCheck({
  root,
  dialect,
  curated,
  undeclared,
  fieldPaths,
}: Known): (input: CheckInput) => FieldReport {
  const expressions: Expressions = new Map();
  const needed = undeclared.filter(({ required }) => required);
  const samples = listAt(root.schema, 'x-samples').slice(0, MAX_SAMPLES).map(String);
  const everything = curated || /"x-(when|validations)"/.test(JSON.stringify(root.schema));

  return ({ source, overrides, values, kubeMinor, reads }) => {
    const rules = new Rules(expressions, root, values, kubeMinor);
    const walk = new Walk({ dialect, everything, rules, samples, source });
    const found = walk.visit({ shape: root, path: [], value: values, override: overrides, idle: 0 });
    const reported = new Set(found.map(({ field = [] }) => formatPath(field)));
    const isMissing = ({ path }: NamedValue): boolean =>
      (getAt(values, path) ?? getAt(overrides, path)) === undefined &&
      !reported.has(formatPath(path)) &&
      !walk.hidden.some((hidden) => startsWith(path, hidden));
    const findings = [
      ...found,
      // Values count as missing only if the render failed, which is when `reads` is absent.
      ...(reads ? [] : needed.filter(isMissing).map(missingFinding)),
      ...checkUnknownKeys(walk.undeclared, { root, dialect, fieldPaths, overrides, reads, source }),
      ...rules.faults.values(),
    ];
    for (const finding of findings) Object.assign(finding, finding.field && source.placeOf(finding.field));
    return { findings, hidden: walk.hidden };
  };
}
