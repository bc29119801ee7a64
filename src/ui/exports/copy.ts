import type { ExportedText } from '../../interop/bundle/hand-back.ts';
import { plural } from '../components/plural.ts';
import { attempt, notify } from '../state/notices.ts';
import { currentKey, currentObject, currentOutput } from '../state/selectors.ts';
import { engine } from '../worker/engines.ts';
import { caveatsOf, environmentNotes, exportNotice } from './caveats.ts';
import { requireRendered, settledState } from './current.ts';
import { type Copied, copyText, saveFile } from './deliver.tsx';

function copy(prepare: () => Promise<Copied>): Promise<void> {
  return attempt('Nothing was copied.', () => copyText(prepare));
}

export function copyManifests(scope: 'addon' | 'all'): Promise<void> {
  return copy(async () => {
    const state = await settledState();
    const keys = scope === 'all' ? state.evaluated.installations.map(({ key }) => key) : [currentKey(state)];
    requireRendered(state, keys);
    const key = scope === 'all' ? undefined : keys[0];
    const { text, notes, objects = 0 } = await engine.call('exportText', state.evaluated, { kind: 'manifests', key });
    const details = [...environmentNotes(state), ...notes];
    return { text, notice: exportNotice(`Copied ${plural(objects, 'object')}.`, caveatsOf(state, keys), details) };
  });
}

export function copyObject(): Promise<void> {
  return copy(async () => {
    const state = await settledState();
    const keys = [currentKey(state)];
    requireRendered(state, keys);
    const object = currentObject(state);
    if (!object) throw new Error('The addon prints no object.');
    const lines =
      currentOutput(state)
        ?.text.split('\n')
        .slice(object.line - 1, object.endLine) ?? [];
    const notes = object.applied ? [] : ['It is a hook that an install does not run. kubectl would run it at once.'];
    const notice = exportNotice(`Copied ${object.kind}/${object.name}.`, caveatsOf(state, keys), notes);
    return { text: `${lines.join('\n')}\n`, notice };
  });
}

async function exportValues(): Promise<ExportedText & { caveats: string[] }> {
  const state = await settledState();
  const key = currentKey(state);
  const values = await engine.call('exportText', state.evaluated, { kind: 'values', key });
  const notes = /^kube_version:/m.test(values.text)
    ? ['They set kube_version, which Kubespray would install. Remove that line if your inventory has its own.']
    : [];
  return { ...values, notes: [...notes, ...values.notes], caveats: caveatsOf(state, [key]) };
}

export function copyValues(): Promise<void> {
  return copy(async () => {
    const { name, text, caveats, notes } = await exportValues();
    return { text, notice: exportNotice(`Copied the overrides, to be saved as ${name}.`, caveats, notes) };
  });
}

export function saveValues(): Promise<void> {
  return attempt('The values were not saved.', async () => {
    const { name, text, caveats, notes } = await exportValues();
    saveFile(name.slice(name.lastIndexOf('/') + 1), text);
    notify({ id: 'export', ...exportNotice(`Saved the overrides as ${name}.`, caveats, notes) });
  });
}

export function copyInstallCommand(): Promise<void> {
  return copy(async () => {
    const state = await settledState();
    const key = currentKey(state);
    requireRendered(state, [key]);
    const { text, notes } = await engine.call('exportText', state.evaluated, { kind: 'command', key });
    const actions = [{ label: 'Save the values', run: () => void saveValues() }];
    return { text, notice: { ...exportNotice('Copied the Helm command.', caveatsOf(state, [key]), notes), actions } };
  });
}
