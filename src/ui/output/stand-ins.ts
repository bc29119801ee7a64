import type { Json, JsonObject } from '../../data/json.ts';
import { formatPath } from '../../data/path.ts';
import type { Field } from '../../fields/field.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import { formLeaves } from '../form/field-tree.ts';
import { combinedValue, writeValue } from '../form/overrides.ts';
import type { Base } from '../state/layers.ts';

function standInFor({ control, path }: Field): Json {
  switch (control.kind) {
    case 'switch':
      return false;
    case 'list':
    case 'rows':
      return [];
    case 'map':
    case 'resources':
      return {};
    default:
      return `<${formatPath(path)}>`;
  }
}

/** The values text with a stand-in for each empty field that is required, or that an error points to. */
export function withStandIns(
  description: Base,
  { findings }: AddonResult,
  text: string,
  overrides: JsonObject,
): string {
  const blamed = new Set(
    findings.flatMap(({ severity, field }) => (severity === 'error' && field ? formatPath(field) : [])),
  );
  return formLeaves(description.form)
    .filter(
      ({ path, required }) =>
        (required || blamed.has(formatPath(path))) && (combinedValue(description, overrides, path) ?? '') === '',
    )
    .reduce((filled, field) => writeValue(description, filled, field.path, standInFor(field)), text);
}
