import type { TextFile } from '../../data/files.ts';
import { InputError, inFile } from '../../data/input-error.ts';
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { isTextLayer, type Layer, onlyText } from '../../data/layer.ts';
import { LIMITS } from '../../data/limits.ts';
import { getAt } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { emitGoYaml } from '../../data/yaml/go-emit.ts';
import { countItems } from '../../data/yaml/size.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { toJson, VALUES_TITLE } from '../../data/yaml/values.ts';
import { applySet } from '../helm/values/set.ts';
import { toObject, toTable } from '../helm/values/table.ts';
import { keepSpellings } from '../spellings.ts';
import { mergeValues, type Traits } from '../traits.ts';
import { pathOf } from './cluster.ts';
import { applyManifests, isManifest, regionOf } from './manifest.ts';
import type { Key } from './spec/layout.ts';

export const KOPS_TRAITS: Traits = {
  merge: 'deep',
  nullDeletes: false,
  takesValues: true,
  hasVariables: false,
  printsText: true,
  takesApiVersions: false,
  fixesNamespaces: true,
  imports: 'cluster-manifest',
  valueReference: String.raw`([A-Za-z_][\w.]*)`,
};

/** Says how an addon reads a cluster manifest. */
export interface Intake {
  /** The keys that it keeps. */
  keys: ReadonlySet<Key>;
  /** Defaults that describe a made-up cluster. A manifest that lacks one of them overrides it with an empty value. */
  examples: ReadonlyMap<Key, Json>;
}

/** All the input as one set of overrides. Maps merge, and a cluster manifest replaces the cluster before it. */
export function readOverrides(layers: readonly Layer[], intake: Intake): JsonObject {
  let values: JsonObject = {};
  let isRealCluster = false;
  const groups: JsonObject[] = [];
  for (const layer of layers) {
    if (!isTextLayer(layer)) {
      const table = toTable(values);
      for (const assignment of layer.assignments) applySet(assignment, table, layer.flag);
      values = withVersionInSpec(toObject(table));
      continue;
    }
    const documents = inFile(layer.name, () => readDocuments(layer.text));
    const manifests = inFile(layer.name, () => documents.filter(isManifest));
    if (manifests.length) values = inFile(layer.name, () => applyManifests(values, manifests, groups, intake.keys));
    isRealCluster ||= manifests.some(({ kind }) => kind === 'Cluster');
    for (const document of documents) {
      if (!manifests.length || !document.kind) values = mergeValues(values, withVersionInSpec(document), KOPS_TRAITS);
    }
  }
  const region = regionOf(values.spec);
  if (region && intake.keys.has('region')) values = { region, ...values };
  for (const [key, example] of isRealCluster ? intake.examples : []) {
    if (getAt(values, pathOf(key)) === undefined) values = withKey(values, key, Array.isArray(example) ? [] : '');
  }
  return values;
}

export function combineValues(layers: readonly Layer[], intake: Intake): string {
  const values = readOverrides(layers, intake);
  const only = onlyText(layers);
  if (only) {
    const [document = {}, ...more] = readDocuments(only.text);
    if (!more.length && !isManifest(document) && !('kubernetesVersion' in document)) return only.text;
  }
  return Object.keys(values).length ? keepSpellings(emitGoYaml(values), layers.filter(isTextLayer)) : '';
}

/** One file that serves both as a fragment for `kops edit cluster` and as a values file. */
export function exportValues(layers: readonly Layer[], intake: Intake): TextFile {
  const { spec = {}, ...others } = readOverrides(layers, intake);
  const fragment = `# Merge these settings into the cluster with "kops edit cluster".\n${emitGoYaml({ spec })}`;
  const rest = `\n# The rest is no part of the cluster spec. Only Addonsmith reads it.\n${emitGoYaml(others)}`;
  return { name: 'cluster-spec.yaml', text: fragment + (Object.keys(others).length ? rest : '') };
}

export function withKey(values: JsonObject, key: Key, value: Json): JsonObject {
  return withValue(values, pathOf(key), value) as JsonObject;
}

/** `kubernetesVersion` may stand at the top, as short for `spec.kubernetesVersion`. */
function withVersionInSpec({ kubernetesVersion, ...values }: JsonObject): JsonObject {
  return kubernetesVersion === undefined ? values : withKey(values, 'spec.kubernetesVersion', kubernetesVersion);
}

function readDocuments(text: string): JsonObject[] {
  const roots = parseYaml(text.replace(VALUES_TITLE, ''));
  // The limit is for the file, however many documents it has.
  countItems({ kind: 'list', flow: false, start: 0, end: 0, items: roots }, LIMITS.valuesBytes);
  const documents = roots.map((root) => toJson(root, 'go'));
  if (documents.some((document) => document !== null && !isObject(document))) {
    throw new InputError('values must be a cluster manifest or a map of keys, such as "region: eu-west-1"', {
      line: 1,
    });
  }
  return documents.filter(isObject);
}
