import { unlessBadInput } from '../../data/input-error.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { SET_FLAGS, type SetFlag } from '../../data/layer.ts';
import { getAt, type Path, parsePath } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { withValue } from '../../data/update.ts';
import { credentialSpans } from '../../fields/secrets/spans.ts';
import type { Addon } from '../../formats/addon.ts';
import type { SpecEntry } from '../file/paths.ts';
import { mergeSecrets, type Secret } from './find.ts';
import type { Placeholders } from './left-out.ts';

/** One `name=value` of a `--set` argument. A comma within braces, or behind a backslash, belongs to the value. */
const ASSIGNMENT = /((?:\\.|[^\\=,])+)=(\{(?:\\.|[^\\}])*\}|(?:\\.|[^\\,])*)/gs;
const WHOLE_ASSIGNMENT = /^((?:\\.|[^\\=])+)=(.*)$/gs;

interface SpecPolicy {
  addon: Addon | undefined;
  find(values: JsonObject): Secret[];
  /** The secrets among the values of all the addon's layers together. */
  ofAllLayers(): Secret[];
  placeholders: Placeholders;
}

/**
 * Puts placeholders for the secrets in an entry of the project file: in `--set` arguments, and in any other text, such
 * as an address. The entry is changed in place. Returns the secrets of the arguments.
 */
export function redactEntry({ addon: spec }: SpecEntry, policy: SpecPolicy): Secret[] {
  const secrets: Secret[] = [];
  for (const { path, value } of leavesOf(spec as JsonObject, 'list-items')) {
    const [key = '', , flagName] = path;
    if (typeof value !== 'string' || ['secrets', 'notSecrets', 'leftOut'].includes(String(key))) continue;
    const flag = key === 'values' ? SET_FLAGS.find((name) => name === flagName) : undefined;
    if (key === 'values' && !flag) continue;
    const redacted = flag
      ? redactArgument(value, flag, policy, secrets)
      : policy.placeholders.mask(String(key), value, credentialSpans(value));
    Object.assign(getAt(spec as JsonObject, path.slice(0, -1)) as object, { [path.at(-1) as string]: redacted });
  }
  return secrets;
}

function redactArgument(argument: string, flag: SetFlag, policy: SpecPolicy, found: Secret[]): string {
  const { addon, find, placeholders } = policy;
  const isOne = flag === 'setJson' || flag === 'setLiteral';
  return argument.replace(isOne ? WHOLE_ASSIGNMENT : ASSIGNMENT, (assignment, name: string, written: string) => {
    const read = unlessBadInput(() => addon?.readOverrides([{ name: '--set', flag, assignments: [assignment] }]));
    const own = read ?? asValues(parsePath(name) ?? [name], written);
    // `env[0].value` is secret by the name of its row, which another argument gives.
    const inRows = policy.ofAllLayers().filter(({ path, value }) => getAt(own, path) === value);
    const secrets = mergeSecrets([...find(own), ...inRows]);
    if (!secrets.length) return assignment;
    found.push(...secrets);
    const [only] = secrets;
    if (secrets.length === 1 && only?.spans && only.value === written)
      return `${name}=${placeholders.mask(name, written, only.spans)}`;
    const placeholder = placeholders.add(name, written);
    return flag === 'setJson' ? `${name}="${placeholder}"` : `${name}=${placeholder}`;
  });
}

function asValues(path: Path, value: Json): JsonObject {
  return withValue(
    {},
    path.map((step) => (typeof step === 'number' ? Math.min(step, 1000) : step)),
    value,
  ) as JsonObject;
}
