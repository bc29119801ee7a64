import { asNil, isTrue, listOf, mapOf, structOf, type Value } from '../../../template/go/index.ts';
import type { Dependency, Metadata } from '../chart/metadata.ts';
import type { Profile } from '../profile.ts';

/** The Go names that are not the key with a capital. */
const FIELD_NAMES = new Map(Object.entries({ apiVersion: 'APIVersion', url: 'URL', 'import-values': 'ImportValues' }));
const STRING_MAP = 'map[string]string';

/** How the structs and slices of Helm's metadata reach a template. */
interface Form {
  /** `byKey` has the struct's JSON keys. Encoding leaves out what is empty, unless it is one of `alwaysWritten`. */
  struct(type: string, byKey: Record<string, Value>, alwaysWritten?: string[]): Value;
  slice(items: Value[], type?: string): Value;
}

const AS_STRUCTS: Form = {
  struct(type, byKey, alwaysWritten = []) {
    const written = Object.entries(byKey).filter(([key, value]) => isTrue(value) || alwaysWritten.includes(key));
    const json = (): Value => structOf(type, Object.fromEntries(written));
    return structOf(type, Object.fromEntries(byGoName(byKey)), { json });
  },
  slice: (items, type) => (items.length ? listOf(items, type) : asNil(listOf([], type))),
};

const AS_MAPS: Form = {
  struct: (_type, byKey) => mapOf(byGoName(byKey)),
  slice: (items) => listOf(items),
};

/** `.Chart`. */
export function chartObject(metadata: Metadata, isRoot: boolean, { chartIsMap }: Profile): Value {
  const form = chartIsMap ? AS_MAPS : AS_STRUCTS;
  const annotations = mapOf(metadata.annotations, STRING_MAP);
  const maintainers = metadata.maintainers.map((person) => form.struct('*chart.Maintainer', person));
  const dependencies = metadata.dependencies.map((dependency) => dependencyObject(dependency, form));
  const fields = {
    ...metadata,
    sources: form.slice(metadata.sources, '[]string'),
    keywords: form.slice(metadata.keywords, '[]string'),
    maintainers: form.slice(maintainers, '[]*chart.Maintainer'),
    annotations: metadata.annotations.size ? annotations : asNil(annotations),
    dependencies: form.slice(dependencies, '[]*chart.Dependency'),
    IsRoot: isRoot,
  };
  return form.struct('struct { chart.Metadata; IsRoot bool }', fields, ['IsRoot']);
}

function dependencyObject({ importValues, alias, ...dependency }: Dependency, form: Form): Value {
  const fields = {
    ...dependency,
    tags: form.slice(dependency.tags, '[]string'),
    'import-values': form.slice(importValues.map((pair) => mapOf(Object.entries(pair), STRING_MAP))),
    alias,
  };
  return form.struct('*chart.Dependency', fields, ['name', 'repository']);
}

function byGoName(byKey: Record<string, Value>): [string, Value][] {
  return Object.entries(byKey).map(([key, value]) => [
    FIELD_NAMES.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1),
    value,
  ]);
}
