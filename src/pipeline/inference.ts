import { unlessBadInput } from '../data/input-error.ts';
import type { Json, JsonObject } from '../data/json.ts';
import { formatPath, parsePath } from '../data/path.ts';
import type { Control } from '../fields/field.ts';
import { withCompletions } from '../fields/form/editor-schema.ts';
import { withOtherKeys } from '../fields/form/other-keys.ts';
import type { ObjectSchemas } from '../fields/infer/finder.ts';
import { inferControls } from '../fields/infer/infer.ts';
import { findWaits, type Wait } from '../fields/infer/waits.ts';
import { readExamples } from '../fields/shape/examples.ts';
import type { Addon } from '../formats/addon.ts';
import { mergeValues } from '../formats/traits.ts';
import { KindSchemas } from '../kube/api/schemas.ts';
import { readManifests } from '../kube/manifest.ts';
import type { Installation } from '../project/resolve.ts';
import type { LoadedAddon } from '../sources/library.ts';
import { TemplateError } from '../template/errors.ts';
import { parseTarget } from './target.ts';

/** What a form gains from a closer look at its addon. It takes a while, so the form is shown without it first. */
export interface Inference {
  /** By `formatPath`: the controls that replace the fields' own. */
  controls: Map<string, Control>;
  /** By `formatPath`: the examples that are commented out in the defaults. */
  examples: Map<string, Json>;
  /** `AddonDescription.editorSchema`, with the inferred types. */
  editorSchema: JsonObject;
}

/** `others` are the project's other addons, whose CRDs may describe this one's objects. */
export function inferForm(loaded: LoadedAddon, others: readonly Addon[], kubeVersion: string): Inference {
  const { addon, fields } = loaded;
  const inferred = fields.curated
    ? []
    : inferControls({
        form: withOtherKeys(fields.form),
        defaults: addon.defaults,
        declaredAt: fields.declaredAt,
        uses: loaded.uses,
        objectSchemas: objectSchemasFrom([addon, ...others], kubeVersion),
      });
  return {
    controls: new Map(
      inferred.flatMap(({ path, control, replaces }) => (replaces ? [[formatPath(path), control]] : [])),
    ),
    examples: readExamples(addon.defaultsTexts, addon.dialect),
    editorSchema: withCompletions(fields.editorSchema, inferred),
  };
}

/** What each of the fields, given by `formatPath`, waits for. One that waits for nothing known is left out. */
export function waitsOf(loaded: LoadedAddon, { layers }: Installation, fields: readonly string[]): Map<string, Wait[]> {
  const { addon } = loaded;
  const values = mergeValues(addon.defaults, addon.readOverrides(layers), addon.traits);
  const waits = fields.map((key): [string, Wait[]] => [key, findWaits(loaded.uses, values, parsePath(key) ?? [])]);
  return new Map(waits.filter(([, found]) => found.length));
}

/** The schemas of the built-in kinds, and of those that the addons define. */
function objectSchemasFrom(addons: readonly Addon[], kubeVersion: string): ObjectSchemas {
  const { minor, full } = parseTarget(kubeVersion);
  const rendered = new Map<Addon, string[]>();
  const documentsOf = (addon: Addon, named: RegExp): string[] => {
    const files = addon.templates.map(({ text }) => text).filter((text) => isDefinition(text, named));
    const written = files.flatMap((text) => text.split(/^---.*$/m)).filter((text) => isDefinition(text, named));
    // Only what a template computes needs a render. Most often it is just the labels, or a condition around the whole.
    const plain = written.map((text) => text.replace(/^ *\{\{.*\}\} *$/gm, ''));
    if (plain.some((text) => readDefinitions(text).length) || !files.length) return plain;
    if (!rendered.has(addon)) rendered.set(addon, renderDefaults(addon, full));
    return (rendered.get(addon) ?? []).filter((text) => isDefinition(text, named));
  };
  const definitions = new Map<string, JsonObject[]>();
  const readDefinitions = (text: string): JsonObject[] => {
    if (!definitions.has(text))
      definitions.set(
        text,
        readManifests(text).manifests.map(({ object }) => object),
      );
    return definitions.get(text) ?? [];
  };
  const kinds = new KindSchemas(minor, (kind) => {
    if (!/^\w+$/.test(kind)) return [];
    const named = new RegExp(`^ +kind: ["']?${kind}["']?\\s*$`, 'm');
    return addons.flatMap((addon) => documentsOf(addon, named)).flatMap(readDefinitions);
  });
  const known = new Map<string, JsonObject[]>();
  return (landing) => {
    const [names, apiVersions] = [[...landing.kinds], [...landing.apiVersions]];
    const key = `${names} ${apiVersions}`;
    if (!known.has(key))
      known.set(
        key,
        names.map((kind) => kinds.of(kind, apiVersions)),
      );
    return known.get(key) ?? [];
  };
}

function isDefinition(text: string, named: RegExp): boolean {
  return text.includes('CustomResourceDefinition') && text.includes('openAPIV3Schema') && named.test(text);
}

function renderDefaults(addon: Addon, kubeVersion: string): string[] {
  const render = addon.createRenderer?.() ?? ((input) => addon.render(input));
  try {
    const rendering = unlessBadInput(() => render({ layers: [], settings: {}, kubeVersion, seed: new Uint8Array(32) }));
    return rendering?.parts.map(({ text }) => text) ?? [];
  } catch (error) {
    if (error instanceof TemplateError) return [];
    throw error;
  }
}
