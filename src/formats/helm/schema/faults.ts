import type { OutputUnit, Schema } from '@cfworker/json-schema';
import type { Json } from '../../../data/json.ts';
import { getAt, type Path } from '../../../data/path.ts';

export interface Fault {
  path: Path;
  /** Completes a sentence that begins with the path. */
  reason: string;
}

/** What the library was given. */
interface Validation {
  root: Schema;
  targets: Record<string, Schema>;
  values: Json;
}

/** An error of these keywords only announces the errors of their subschemas, which follow it. */
const ANNOUNCES = /^(\$ref|allOf|if|dependentSchemas|properties|items|(prefix|additional|unevaluated)[A-Z]\w+)$/;
/** An error of these keywords is followed by those of the choices that failed, none of which had to hold. */
const CHOOSES = /^(anyOf|oneOf|contains|minContains|maxContains)$/;

/** The first faults in the library's list of errors, in the user's words. */
export function faultsOf(errors: readonly OutputUnit[], validation: Validation, limit: number): Fault[] {
  const faults: Fault[] = [];
  let choice: string | undefined;
  for (const error of errors) {
    if (faults.length === limit) break;
    if (ANNOUNCES.test(error.keyword) || (choice && error.keywordLocation.startsWith(`${choice}/`))) continue;
    if (CHOOSES.test(error.keyword)) choice = error.keywordLocation;
    faults.push(faultOf(error, validation));
  }
  return faults;
}

function faultOf(unit: OutputUnit, { root, targets, values }: Validation): Fault {
  const { keyword, error } = unit;
  const path: (string | number)[] = [];
  for (const key of keysOf(unit.instanceLocation)) path.push(Array.isArray(getAt(values, path)) ? Number(key) : key);

  const missing = /(?:required property|does not have) "(.*)"\.$/s.exec(error)?.[1];
  if (missing !== undefined && /^(required|dependen)/.test(keyword))
    return { path: [...path, missing], reason: 'is required' };
  if (keyword === 'propertyNames') return { path, reason: 'has a key that the schema does not allow' };

  // A translated `$ref` is a name among the targets. A property that is called `$ref` is a subschema.
  const schema = keysOf(unit.keywordLocation)
    .slice(0, -1)
    .reduce((holder, key) => (typeof holder[key] === 'string' ? targets[holder[key]] : holder[key]), root);
  const isQuotable = !CHOOSES.test(keyword) && !/^(not|dependencies)$/.test(keyword);
  const general = isQuotable
    ? `must meet ${keyword}: ${JSON.stringify(schema[keyword])}`
    : 'is none of the choices that the schema allows';
  return { path, reason: schema.description ?? general };
}

function keysOf(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));
}
