import { unlessBadInput } from '../../data/input-error.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { SET_FLAGS, type SetFlag } from '../../data/layer.ts';
import { getAt, type Path, parsePath } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { withValue } from '../../data/update.ts';
import { credentialSpans, joinSpans, type Span } from '../../fields/secrets/spans.ts';
import type { Addon } from '../../formats/addon.ts';
import type { PatchTarget } from '../../kube/edit/kustomization.ts';
import type { SpecEntry } from '../file/paths.ts';
import { credentialsOf, mergeSecrets, type Secret } from './find.ts';
import type { Placeholders } from './left-out.ts';
import type { Taken } from './redact-values.ts';

/** One `name=value` of a `--set` argument. A comma within braces, or behind a backslash, belongs to the value. */
const ASSIGNMENT = /((?:\\.|[^\\=,])+)=(\{(?:\\.|[^\\}])*\}|(?:\\.|[^\\,])*)(,?)/gs;
const WHOLE_ASSIGNMENT = /^((?:\\.|[^\\=])+)=(.*)()$/gs;
/** These name values or files, and hold none. */
const NAMING_KEYS = ['secrets', 'notSecrets', 'leftOut'];

interface SpecPolicy {
  addon: Addon | undefined;
  find(values: JsonObject): Secret[];
  /** The secrets among the values of all the addon's layers together. */
  ofAllLayers(): Secret[];
  /** Where the secrets stand in the text of a patch. */
  inPatch(text: string, target: PatchTarget | undefined): Span[];
  placeholders: Placeholders;
  /** See `ValuesPolicy`. */
  keepsPlaces: boolean;
}

/**
 * Takes the secrets out of an entry of the project file: out of its `--set` arguments, and out of any other text, such
 * as an address. The entry is changed in place. Returns what was taken from the arguments.
 */
export function redactEntry({ addon }: SpecEntry, policy: SpecPolicy): Taken[] {
  const spec = addon as JsonObject;
  const taken: Taken[] = [];
  // From the end, so that the indexes hold when an argument goes.
  for (const { path, value } of leavesOf(spec, 'list-items').reverse()) {
    const [key = '', index, flagName] = path;
    if (typeof value !== 'string' || NAMING_KEYS.includes(String(key))) continue;
    const flag = key === 'values' ? SET_FLAGS.find((name) => name === flagName) : undefined;
    if (key === 'values' && !flag) continue;
    const patch = key === 'patches' && flagName === 'patch' ? addon.patches?.[Number(index)] : undefined;
    const redacted = flag
      ? redactArgument(value, flag, policy, taken)
      : policy.placeholders.mask(
          String(key),
          value,
          patch ? policy.inPatch(value, patch.target) : credentialSpans(value),
        );
    if (redacted === value) continue;
    const parent = getAt(spec, path.slice(0, -1)) as JsonObject | Json[];
    if (redacted === '' && Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
    else Object.assign(parent, { [String(path.at(-1))]: redacted });
  }
  return taken.reverse();
}

function redactArgument(argument: string, flag: SetFlag, policy: SpecPolicy, taken: Taken[]): string {
  const { addon, find, placeholders, keepsPlaces } = policy;
  const pattern = flag === 'setJson' || flag === 'setLiteral' ? WHOLE_ASSIGNMENT : ASSIGNMENT;
  const redacted = argument.replace(pattern, (assignment, name: string, written: string, comma: string) => {
    const layer = { name: '--set', flag, assignments: [`${name}=${written}`] };
    const own = unlessBadInput(() => addon?.readOverrides([layer])) ?? asValues(parsePath(name) ?? [name], written);
    // `env[0].value` is secret by the name of its row, which another argument gives.
    const inRows = policy.ofAllLayers().filter(({ path, value }) => getAt(own, path) === value);
    const secrets = mergeSecrets([...find(own), ...inRows]);
    if (!secrets.length) return assignment;
    const isAllSecret = leavesOf(own, 'list-items').filter(({ value }) => value !== null).length === secrets.length;
    const goes = !keepsPlaces && isAllSecret && secrets.every(({ spans }) => !spans);
    taken.push(...secrets.map(({ path, secrecy, value }) => ({ path, secrecy, value: goes ? value : undefined })));
    if (goes) return '';
    const spans = written.startsWith('"') ? undefined : spansOf(secrets, written);
    if (spans) return `${name}=${placeholders.mask(name, written, spans)}${comma}`;
    const placeholder = placeholders.add(name, written);
    return `${name}=${flag === 'setJson' ? `"${placeholder}"` : placeholder}${comma}`;
  });
  return redacted === argument ? argument : redacted.replace(/(?<!\\),$/, '');
}

/** Where the secrets stand in the written value. Undefined where one is a number or is spelled with escapes. */
function spansOf(secrets: Secret[], written: string): Span[] | undefined {
  if (secrets.some(({ value }) => typeof value !== 'string')) return undefined;
  const spans = secrets
    .flatMap(credentialsOf)
    .map((text) => ({ start: written.indexOf(text), end: written.lastIndexOf(text) + text.length, text }));
  const isPlain = spans.every(({ start, end, text }) => start > 0 && end - start === text.length);
  return isPlain ? joinSpans(spans.map(({ start, end }) => ({ start, end }))) : undefined;
}

function asValues(path: Path, value: Json): JsonObject {
  return withValue(
    {},
    path.map((step) => (typeof step === 'number' ? Math.min(step, 1000) : step)),
    value,
  ) as JsonObject;
}
