import { getKey, type JsonObject } from '../data/json.ts';
import { formatValues } from '../data/yaml/edit.ts';
import type { YamlDialect } from '../data/yaml/values.ts';
import type { Form } from '../fields/field.ts';
import { withOtherKeys } from '../fields/form/other-keys.ts';
import type { Addon, FormatId } from '../formats/addon.ts';
import type { Traits } from '../formats/traits.ts';
import { parseKubeVersion } from '../kube/versions.ts';
import type { Library } from './library.ts';
import type { Source } from './source.ts';

export interface BuiltinSummary {
  id: string;
  title: string;
  description: string;
  format: FormatId;
  version: string;
}

/** What is known of an addon without making its form, which takes long for a large chart. */
export interface AddonIdentity extends Omit<BuiltinSummary, 'id'> {
  /** The name from which its key in a project is made. */
  name: string;
  traits: Traits;
  /** `major.minor`, where the addon's own defaults name a version. */
  defaultKubeVersion?: string;
  /** The values that it starts with in the app: a built-in's first preset, and otherwise none. */
  startingValues: string;
}

export interface AddonDescription
  extends AddonIdentity,
    Pick<Addon, 'defaultRelease' | 'defaultNamespace' | 'isChart' | 'deprecated'> {
  dialect: YamlDialect;
  form: Form;
  defaults: JsonObject;
  /** A JSON Schema of the overrides, for completion and hover in the values editor. */
  editorSchema: JsonObject;
  templates: string[];
}

export function listBuiltins(library: Library): BuiltinSummary[] {
  return [...library.builtins.keys()].map((id) => ({ id, ...summarize(library.load({ kind: 'builtin', id }).addon) }));
}

/** Throws an `InputError`. */
export function identifyAddon(source: Source, library: Library): AddonIdentity {
  const loaded = library.load(source);
  const { addon } = loaded;
  const ownVersion = parseKubeVersion(addon.defaultKubeVersion ?? '');
  const identity = {
    ...summarize(addon),
    traits: addon.traits,
    defaultKubeVersion: ownVersion && `1.${ownVersion.minor}`,
  };
  if (source.kind !== 'builtin') {
    // The schemas of public charts are titled "Values" and the like.
    return { ...identity, name: addon.name, title: addon.name, description: addon.description, startingValues: '' };
  }
  const [preset] = loaded.fields.form.presets;
  return { ...identity, name: source.id, startingValues: preset ? formatValues(preset.values, addon.dialect) : '' };
}

/** Throws an `InputError`. */
export function describeAddon(source: Source, library: Library): AddonDescription {
  const { addon, fields } = library.load(source);
  const { dialect, defaults, defaultRelease, defaultNamespace, isChart } = addon;
  return {
    ...identifyAddon(source, library),
    dialect,
    // A built-in's schema lists all that its templates read.
    form: source.kind === 'builtin' ? fields.form : withOtherKeys(fields.form),
    defaults,
    editorSchema: fields.editorSchema,
    templates: addon.templates.map(({ name }) => name),
    defaultRelease,
    defaultNamespace,
    isChart,
    deprecated: addon.deprecated,
  };
}

function summarize(addon: Addon): Omit<BuiltinSummary, 'id'> {
  return {
    title: schemaText(addon, 'title') ?? addon.name,
    description: schemaText(addon, 'description') ?? addon.description,
    format: addon.format,
    version: addon.version,
  };
}

function schemaText({ schema }: Addon, keyword: string): string | undefined {
  const text = getKey(schema, keyword);
  return typeof text === 'string' ? text : undefined;
}
