import type { Finding } from '../../data/finding.ts';
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, overlaps, type Path, startsWith } from '../../data/path.ts';
import type { YamlDialect } from '../../data/yaml/values.ts';
import type { Shape } from '../shape/shape.ts';
import { nearestName } from './limits.ts';
import { elsewhere } from './meant-path.ts';
import type { OverridesSource } from './source.ts';

/** Top-level keys that the tools themselves read, and the heading of `helm get values`. */
const TOOL_KEYS = {
  go: new Set(['global', 'tags', 'USER-SUPPLIED VALUES', 'COMPUTED VALUES']),
  python: new Set(['kube_version']),
};

/** Each key is compared with every field and with everything that the render read. */
const MAX_EXAMINED = 1000;

interface KeyContext {
  root: Shape;
  dialect: YamlDialect;
  fieldPaths: Path[];
  overrides: JsonObject;
  reads: readonly Path[] | undefined;
  source: OverridesSource;
}

/** Warnings for overrides that nothing declares and nothing reads, each with the path that was probably meant. */
export function checkUnknownKeys(paths: { path: Path; parent: Shape }[], context: KeyContext): Finding[] {
  const { root, dialect, fieldPaths, overrides, reads, source } = context;
  if (!paths.length) return [];
  const referred = new Set(dialect === 'python' ? namesInExpressions([overrides, root.default ?? null]) : []);
  const findings = paths.slice(0, MAX_EXAMINED).flatMap(({ path, parent }): Finding[] => {
    const key = String(path.at(-1));
    if (path.length === 1 && (TOOL_KEYS[dialect].has(key) || referred.has(key))) return [];
    if (path[0] === 'global' || reads?.some((read) => startsWith(read, path)) || source.isAliased(path)) return [];
    const isUnread = reads !== undefined && !reads.some((read) => overlaps(read, path));
    // Within a map that is read as a whole, only a plain slip is worth a warning. All values at once are no such map.
    const isUnclaimed = reads?.every((read) => !read.length || !overlaps(read, path));
    const meant =
      splitKey(path, parent) ?? misspeltKey(path, parent) ?? (isUnclaimed ? elsewhere(path, fieldPaths) : undefined);
    if (!meant && !isUnread) return [];
    const isDotted = meant !== undefined && meant.length > path.length && key.includes('.');
    return [
      {
        severity: 'warning',
        rule: 'unknown-value',
        message: isDotted
          ? `"${key}" is one key with dots in its name, so it does not set ${formatPath(meant)}.`
          : `${formatPath(path)} is not a value that this addon declares${isUnread ? ', and nothing reads it now' : ''}.`,
        fix: isDotted
          ? `Nest the keys, each on its own line: ${meant.map((step) => `${step}:`).join(' → ')}`
          : meant
            ? `Did you mean ${formatPath(meant)}?`
            : 'Check its spelling and indentation, or remove it.',
        field: path,
      },
    ];
  });
  return paths.length > MAX_EXAMINED ? [...findings, unexamined(paths.length - MAX_EXAMINED)] : findings;
}

function unexamined(count: number): Finding {
  const [more, limit] = [count, MAX_EXAMINED].map((number) => number.toLocaleString('en'));
  return {
    severity: 'info',
    rule: 'unknown-value',
    message: `Values that this addon does not declare are examined up to the limit of ${limit}, which leaves out ${more}.`,
    fix: 'Remove the values that this addon does not need.',
  };
}

function splitKey(path: Path, parent: Shape): Path | undefined {
  const steps = String(path.at(-1)).split('.');
  return steps.length > 1 && parent.children.has(steps[0] as string) ? [...path.slice(0, -1), ...steps] : undefined;
}

function misspeltKey(path: Path, parent: Shape): Path | undefined {
  const name = nearestName(String(path.at(-1)), [...parent.children.keys()]);
  return name === undefined ? undefined : [...path.slice(0, -1), name];
}

function namesInExpressions(value: Json): string[] {
  if (typeof value === 'string') return /\{[{%]/.test(value) ? (value.match(/\w+/g) ?? []) : [];
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(namesInExpressions) : [];
}
