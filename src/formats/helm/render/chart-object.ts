import {
  asNil,
  type GoList,
  type GoStruct,
  isTrue,
  listOf,
  mapOf,
  structOf,
  type Value,
} from '../../../template/go/index.ts';
import type { Dependency, Metadata } from '../chart/metadata.ts';

/** The Go names that are not the key with a capital. */
const FIELD_NAMES = new Map(Object.entries({ apiVersion: 'APIVersion', url: 'URL', 'import-values': 'ImportValues' }));
const STRING_MAP = 'map[string]string';

/** `.Chart`. */
export function chartObject(metadata: Metadata, isRoot: boolean): GoStruct {
  const annotations = mapOf(metadata.annotations, STRING_MAP);
  const fields = {
    ...metadata,
    sources: slice(metadata.sources, '[]string'),
    keywords: slice(metadata.keywords, '[]string'),
    maintainers: slice(
      metadata.maintainers.map((person) => tagged('*chart.Maintainer', person)),
      '[]*chart.Maintainer',
    ),
    annotations: metadata.annotations.size ? annotations : asNil(annotations),
    dependencies: slice(metadata.dependencies.map(dependencyObject), '[]*chart.Dependency'),
    IsRoot: isRoot,
  };
  return tagged('struct { chart.Metadata; IsRoot bool }', fields, ['IsRoot']);
}

function dependencyObject({ importValues, alias, ...dependency }: Dependency): GoStruct {
  const fields = {
    ...dependency,
    tags: slice(dependency.tags, '[]string'),
    'import-values': slice(importValues.map((pair) => mapOf(Object.entries(pair), STRING_MAP))),
    alias,
  };
  return tagged('*chart.Dependency', fields, ['name', 'repository']);
}

/** A struct from its JSON keys. Encoding leaves out what is empty, unless it is one of `alwaysWritten`. */
function tagged(type: string, byKey: Record<string, Value>, alwaysWritten: string[] = []): GoStruct {
  const entries = Object.entries(byKey);
  const fields = entries.map(([key, value]) => [FIELD_NAMES.get(key) ?? key[0]?.toUpperCase() + key.slice(1), value]);
  const written = entries.filter(([key, value]) => isTrue(value) || alwaysWritten.includes(key));
  return structOf(type, Object.fromEntries(fields), { json: () => structOf(type, Object.fromEntries(written)) });
}

function slice(items: Value[], type?: string): GoList {
  return items.length ? listOf(items, type) : asNil(listOf([], type));
}
