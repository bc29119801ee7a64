import { InputError } from '../../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../../data/json.ts';
import { parseFirstRoot } from '../../../data/yaml/tree.ts';
import { toJson } from '../../../data/yaml/values.ts';
import { parseVersion } from '../../../template/go/index.ts';
import { isDateTime } from '../schema/formats.ts';

/** `Chart.yaml`. The keys stand in the order of Helm's struct, which `toJson .Chart` shows. */
export interface Metadata {
  name: string;
  home: string;
  sources: string[];
  version: string;
  description: string;
  keywords: string[];
  maintainers: { name: string; email: string; url: string }[];
  icon: string;
  apiVersion: string;
  condition: string;
  tags: string;
  appVersion: string;
  deprecated: boolean;
  annotations: Map<string, string>;
  kubeVersion: string;
  dependencies: Dependency[];
  type: string;
}

export interface Dependency {
  name: string;
  version: string;
  repository: string;
  condition: string;
  tags: string[];
  enabled: boolean;
  importValues: { child: string; parent: string }[];
  alias: string;
}

/** The map in one of a chart's YAML files. Throws an `InputError`. */
export function readMap(text: string): JsonObject {
  const root = parseFirstRoot(text);
  const value = (root && toJson(root, 'go')) ?? {};
  if (!isObject(value)) throw new InputError('the file must hold a map of keys', { line: 1 });
  return value;
}

/** Throws an `InputError` for what Helm refuses. */
export function readMetadata(chart: JsonObject): Metadata {
  const annotations = member(chart, 'annotations') ?? {};
  if (!isObject(annotations)) throw new InputError('annotations must be a map');
  const metadata: Metadata = {
    name: textAt(chart, 'name'),
    home: textAt(chart, 'home'),
    sources: textsAt(chart, 'sources'),
    version: textAt(chart, 'version'),
    description: textAt(chart, 'description'),
    keywords: textsAt(chart, 'keywords'),
    maintainers: listAt(chart, 'maintainers').map((person) => ({
      name: textAt(person, 'name'),
      email: textAt(person, 'email'),
      url: textAt(person, 'url'),
    })),
    icon: textAt(chart, 'icon'),
    apiVersion: textAt(chart, 'apiVersion') || 'v1',
    condition: textAt(chart, 'condition'),
    tags: textAt(chart, 'tags'),
    appVersion: textAt(chart, 'appVersion'),
    deprecated: member(chart, 'deprecated') === true,
    annotations: new Map(Object.entries(annotations).map(([key, value]) => [key, asText(value, key)])),
    kubeVersion: textAt(chart, 'kubeVersion'),
    dependencies: listAt(chart, 'dependencies').map(readDependency),
    type: textAt(chart, 'type'),
  };
  validate(metadata);
  return metadata;
}

/** Helm has no use for a lock file when it renders, but refuses one that it cannot read. Throws an `InputError`. */
export function checkLock(lock: JsonObject): void {
  const generated = member(lock, 'generated') ?? null;
  if (generated !== null && !isDateTime(String(generated))) {
    throw new InputError(
      'generated must be a time such as 2024-01-31T12:00:00Z. Run helm dependency update in the chart',
    );
  }
  textAt(lock, 'digest');
  listAt(lock, 'dependencies').forEach(readDependency);
}

function validate({ name, version, type, dependencies }: Metadata): void {
  if (!name) throw new InputError('the chart needs a name');
  if (name.includes('/')) throw new InputError(`the chart's name "${name}" must not hold a slash`);
  if (!version) throw new InputError('the chart needs a version');
  if (!parseVersion(version)) throw new InputError(`the chart's version "${version}" is not a version such as 1.2.3`);
  if (!['', 'application', 'library'].includes(type)) throw new InputError('type must be application or library');
  const names = new Set<string>();
  for (const dependency of dependencies) {
    const key = dependency.alias || dependency.name;
    if (!/^[\w-]*$/.test(dependency.alias))
      throw new InputError(`the alias "${key}" may hold only letters, digits, - and _`);
    if (names.has(key)) throw new InputError(`more than one dependency has the name or alias "${key}"`);
    names.add(key);
  }
}

function readDependency(dependency: Json): Dependency {
  return {
    name: textAt(dependency, 'name'),
    version: textAt(dependency, 'version'),
    repository: textAt(dependency, 'repository'),
    condition: textAt(dependency, 'condition'),
    tags: textsAt(dependency, 'tags'),
    enabled: true,
    importValues: listAt(dependency, 'import-values').map((item) =>
      isObject(item)
        ? { child: textAt(item, 'child'), parent: textAt(item, 'parent') }
        : { child: `exports.${item}`, parent: '.' },
    ),
    alias: textAt(dependency, 'alias'),
  };
}

/** Go's decoder fills a struct's field from a key in any case. */
export function member(holder: Json, key: string): Json | undefined {
  if (!isObject(holder)) {
    const found = Array.isArray(holder) ? 'a list' : JSON.stringify(holder).slice(0, 80);
    throw new InputError(`expected a map with keys such as ${key}, but found ${found}`);
  }
  const written = Object.keys(holder).filter((name) => name.toLowerCase() === key.toLowerCase());
  return written.length ? getKey(holder, written.sort().at(-1) as string) : undefined;
}

/** Helm takes a number or a boolean for a text, and prints a fraction with the digits of a 32-bit float. */
export function asText(value: Json | undefined, key: string): string {
  if (typeof value === 'object' && value !== null) throw new InputError(`${key} must be text, not a map or a list`);
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value ?? '');
  const rounded = Array.from({ length: 9 }, (_, digits) => Number(value.toPrecision(digits + 1)));
  return String(rounded.find((short) => Math.fround(short) === Math.fround(value)));
}

function textAt(holder: Json, key: string): string {
  return sanitize(asText(member(holder, key), key));
}

function textsAt(holder: Json, key: string): string[] {
  return listAt(holder, key).map((item) => sanitize(asText(item, key)));
}

function listAt(holder: Json, key: string): Json[] {
  const list = member(holder, key) ?? [];
  if (!Array.isArray(list)) throw new InputError(`${key} must be a list`);
  return list;
}

function sanitize(text: string): string {
  return text.replace(/\p{White_Space}/gu, ' ').replace(/\p{C}/gu, '');
}
