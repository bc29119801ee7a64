import type { TextFile } from '../../../data/files.ts';
import { InputError } from '../../../data/input-error.ts';
import { jsonEqual } from '../../../data/json.ts';
import { readValues } from '../../../data/yaml/values.ts';
import { analyzeValue, fromJson, Renderer } from '../../../template/jinja/index.ts';
import type { RenderInput } from '../../addon.ts';
import { GROUPS, HOSTNAME, HOSTVARS } from '../host-variables.ts';
import { KUBE_VERSION, spellKubeVersion } from '../kube-version.ts';
import { evaluate } from '../render.ts';
import { ENVIRONMENT, type Loaded, namespaceVariable, stackVariables } from '../variables.ts';
import { asComments, combineValues } from './combine.ts';
import { fromValue, readWritten, type Variables, writeString, writeVariables } from './written.ts';

/**
 * The overrides as a file for `group_vars`. The values that stand in for the inventory and the environment are left
 * out.
 */
export function exportValues(loaded: Loaded, input: RenderInput): TextFile {
  const { role, reach, schema } = loaded;
  const name = `${role.name}.yml`;
  const text = combineValues(role, reach, input.layers);
  const variables = readWritten({ name, text });
  const remarks: string[] = [];
  const added: Variables = new Map();

  const environment = variables.get(ENVIRONMENT);
  if (environment instanceof Map && environment.size) {
    const names = [...environment.keys()];
    remarks.push(`The role reads these from the environment of ansible-playbook: ${names.join(', ')}`);
    for (const [variable, value] of defaultsFromEnvironment(loaded, input, names)) added.set(variable, value);
  }
  if (reach.uses.has(KUBE_VERSION) && !variables.has(KUBE_VERSION)) {
    added.set(KUBE_VERSION, writeString(spellKubeVersion(role, reach, input.kubeVersion)));
  }
  const variable = namespaceVariable(schema);
  if (variable && input.settings.namespace) added.set(writeString(variable), writeString(input.settings.namespace));

  const dropped = new Set([GROUPS, HOSTVARS, HOSTNAME, ENVIRONMENT, ...hostsOwnVariables(variables)]);
  const wanted: Variables = new Map([...[...variables].filter(([key]) => !dropped.has(key)), ...added]);
  const rewritten = writeVariables(wanted);
  // Appending keeps the user's comments. It works only if the text is a plain file, no key is repeated, and the result
  // reads the same as the rewritten text.
  const appended = text + (text === '' || text.endsWith('\n') ? '' : '\n') + writeVariables(added);
  const keepsText =
    ![...added.keys()].some((key) => variables.has(key)) && isPlainFile(text) && readsAlike(appended, rewritten);
  // Ansible refuses an empty file for -e.
  return { name, text: asComments(remarks) + (wanted.size ? (keepsText ? appended : rewritten) : '{}\n') };
}

/** Defaults that read the environment get the value that the preview used, so that the file alone gives the same output. */
function defaultsFromEnvironment(loaded: Loaded, input: RenderInput, names: string[]): Variables {
  const { overrides, scopeWith } = stackVariables(loaded, input);
  const scope = scopeWith([]);
  const renderer = new Renderer();
  const pinned: Variables = new Map();
  for (const name of loaded.reach.uses.keys()) {
    const written = overrides.get(name) ? undefined : scope.written(name);
    if (!written || !analyzeValue(written.value).environment.some((read) => names.includes(read))) continue;
    const value = evaluate(renderer, name, scope);
    if (value !== undefined) pinned.set(writeString(name), fromValue(fromJson(value)));
  }
  return pinned;
}

/** Variables that only repeat what one host has for itself. In `group_vars` they would reach every host. */
function hostsOwnVariables(variables: Variables): string[] {
  const hosts = variables.get(HOSTVARS);
  const isRepeated = ([name, value]: [string, unknown]): boolean =>
    typeof value === 'string' && variables.get(name) === value;
  return [...(hosts instanceof Map ? hosts.values() : [])].flatMap((own) =>
    own instanceof Map ? [...own].filter(isRepeated).map(([name]) => name) : [],
  );
}

/** Ansible takes one document, with no title above it. */
function isPlainFile(text: string): boolean {
  return (
    !/^[\w-]+ VALUES:/.test(text) &&
    (text.match(/^(---|\.\.\.)/gm) ?? []).length <= Number(/^(\s*#.*\n)*---/.test(text))
  );
}

function readsAlike(a: string, b: string): boolean {
  try {
    return jsonEqual(readValues(a, 'python'), readValues(b, 'python'));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
