import type { Files, TextFile } from '../../data/files.ts';
import { decodeText, encodeText } from '../../data/text.ts';
import { type Structure, structureOf } from '../../formats/manifests/structure.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { locateField } from '../form/field-tree.ts';
import { replaceValues } from '../state/addons.ts';
import { currentOverrides, editedLayer, overridesOf } from '../state/layers.ts';
import { currentInstallation, descriptionOf } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { askWhich } from './ask.tsx';

const NOT_VALUES: Partial<Record<Structure, string>> = {
  manifests: 'holds Kubernetes manifests, not values. "Open files…" adds them as an addon of their own.',
  kustomization:
    'is a kustomization, not a values file. Open the manifests that it lists, or what kustomize builds of it.',
  helmfile: 'is a helmfile, not a values file. Open one of the values files that it lists.',
  cluster: 'is the manifest of a kOps cluster, which only a kOps addon takes. Select or add one, and open it again.',
};

/** Gives the addon on screen its values from files: values files, an inventory, or a cluster manifest. */
export async function importValues(files: Files, name: string): Promise<void> {
  const [installation, layer] = [currentInstallation(getState()), editedLayer(getState())];
  if (!installation || !layer)
    throw new Error(`${name} holds values, but no addon is open to take them. Add one first.`);
  const { key, source } = installation;
  const description = descriptionOf(getState(), installation) ?? (await engine.call('describe', source));
  const { traits } = description;
  const structures = [...files]
    .filter(([path]) => !path.includes('/'))
    .map(([path, bytes]) => ({ path, structure: structureOf(path, decodeText(bytes)) }));
  for (const { path, structure } of structures) {
    const isTaken = structure === 'cluster' && traits.imports === 'cluster-manifest';
    if (NOT_VALUES[structure] && !isTaken) throw new Error(`${path} ${NOT_VALUES[structure]}`);
  }
  const areAll = (wanted: Structure): boolean =>
    structures.filter(({ structure }) => structure === wanted).length === files.size;
  if (areAll('empty') && layer.text.trim()) {
    const answer = await askWhich(`${name} holds no values`, <p>With it, {key} would be back at its defaults.</p>, {
      clear: 'Clear my values',
      keep: 'Keep my values',
    });
    if (answer !== 'clear') return;
  }
  // A cluster manifest replaces the cluster in the values before it, and leaves all else that they set.
  const keeps = areAll('cluster') && layer.text.trim() !== '' && currentOverrides(getState()) !== undefined;
  const given = keeps ? new Map([[layer.file, encodeText(layer.text)], ...files]) : files;
  const notice = `The ${keeps ? 'cluster' : 'values'} of ${key} now ${keeps ? 'comes' : 'come'} from ${name}.`;
  const text = await engine.call('importValues', source, given);
  if (areAll('values') && layer.text.trim() && isForeign(description, { name, text })) {
    const answer = await askWhich(
      `Is ${name} meant for ${key}?`,
      <p>None of its keys is a value of {key}, and it would replace the values that you have.</p>,
      { replace: 'Replace my values', keep: 'Keep my values' },
    );
    if (answer !== 'replace') return;
  }
  replaceValues(layer, text, notice);
}

/** Whether the values set something, but nothing that the addon has a default or a field for. */
function isForeign(description: AddonDescription, values: TextFile): boolean {
  const keys = Object.keys(overridesOf(getState(), description, values) ?? {});
  const isKnown = (key: string): boolean =>
    Object.hasOwn(description.defaults, key) || locateField(description.form, [key]) !== undefined;
  return keys.length > 0 && !keys.some(isKnown);
}
