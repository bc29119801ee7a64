import type { Files, TextFile } from '../../data/files.ts';
import { decodeText, encodeText } from '../../data/text.ts';
import { type Structure, structureOf } from '../../formats/manifests/structure.ts';
import { replaceValues } from '../state/addons.ts';
import { currentOverrides, editedLayer } from '../state/layers.ts';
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
  const { traits } = descriptionOf(getState(), installation) ?? (await engine.call('describe', source));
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
  replaceValues(layer, await engine.call('importValues', source, given), notice);
}
