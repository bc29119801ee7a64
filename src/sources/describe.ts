import { getKey, isObject, type JsonObject, setKey } from '../data/json.ts';
import type { AddonDescription, AddonIdentity, BuiltinSummary } from '../engine/protocol.ts';
import type { Addon } from '../formats/addon.ts';
import { defaultRelease } from '../formats/helm/release-name.ts';
import { parseKubeVersion } from '../kube/versions.ts';
import type { LoadedAddon } from './library.ts';

export function summarizeAddon(addon: Addon): Omit<BuiltinSummary, 'id'> {
  return {
    title: schemaText(addon, 'title') ?? addon.name,
    description: schemaText(addon, 'description') ?? addon.description,
    format: addon.format,
    version: addon.version,
  };
}

export function identifyAddon(addon: Addon, isBuiltin: boolean): AddonIdentity {
  const ownVersion = parseKubeVersion(addon.defaultKubeVersion ?? '');
  return {
    ...summarizeAddon(addon),
    // The schemas of public charts are titled "Values" and the like.
    ...(isBuiltin ? {} : { title: addon.name, description: addon.description }),
    defaultKubeVersion: ownVersion && `1.${ownVersion.minor}`,
  };
}

export function describeAddon({ addon, fields }: LoadedAddon, isBuiltin: boolean): AddonDescription {
  const namespace = schemaText(addon, 'x-namespace');
  // A role with a namespace of its own has a field for it, or needs that one. kOps always names it.
  const takesNamespace = addon.format === 'ansible' ? namespace === undefined : addon.format !== 'kops';
  return {
    ...identifyAddon(addon, isBuiltin),
    dialect: addon.dialect,
    form: fields.form,
    defaults: addon.defaults,
    merge: mergeOf(addon),
    editorSchema: fields.editorSchema,
    templates: addon.templates.map(({ name }) => name),
    defaultRelease: addon.format === 'helm' ? defaultRelease(addon.name) : undefined,
    defaultNamespace: takesNamespace ? (namespace ?? 'default') : undefined,
  };
}

/** The defaults with the overrides on top: all that is known of the values while the render fails. */
export function overlayValues(addon: Addon, overrides: JsonObject): JsonObject {
  return mergeOf(addon) === 'deep' ? mergeDeeply(addon.defaults, overrides) : { ...addon.defaults, ...overrides };
}

function mergeDeeply(defaults: JsonObject, overrides: JsonObject): JsonObject {
  const merged = { ...defaults };
  for (const [key, value] of Object.entries(overrides)) {
    const below = getKey(defaults, key);
    if (value === null && below !== undefined) delete merged[key];
    else setKey(merged, key, isObject(value) && isObject(below) ? mergeDeeply(below, value) : value);
  }
  return merged;
}

function mergeOf({ format }: Addon): AddonDescription['merge'] {
  return format === 'ansible' ? 'top-level' : 'deep';
}

function schemaText({ schema }: Addon, keyword: string): string | undefined {
  const text = getKey(schema, keyword);
  return typeof text === 'string' ? text : undefined;
}
