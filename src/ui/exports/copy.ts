import { plural } from '../components/plural.ts';
import { attempt, type Notice, notify } from '../state/notices.ts';
import { currentKey, currentObject, currentOutput } from '../state/selectors.ts';
import { openErrors } from '../state/unfinished.ts';
import { engine } from '../worker/engines.ts';
import { requireRendered, settledState } from './current.ts';
import { copyText, saveFile } from './deliver.tsx';

const FAILURE = 'Nothing was copied.';

export function copyManifests(scope: 'addon' | 'all'): Promise<void> {
  return attempt(FAILURE, async () => {
    const state = await settledState();
    const keys = scope === 'all' ? state.evaluated.installations.map(({ key }) => key) : [currentKey(state)];
    requireRendered(state, keys);
    const results = keys.flatMap((key) => state.results.get(key) ?? []);
    const objects = results.flatMap(({ output }) => output?.objects.filter(({ applied }) => applied) ?? []);
    const errors = state.evaluated.installations.flatMap((installation) =>
      keys.includes(installation.key) ? openErrors(state, installation) : [],
    );
    const key = scope === 'all' ? undefined : keys[0];
    const { text } = await engine.call('exportText', state.evaluated, { kind: 'manifests', key });
    const caveat = errors.length ? `, with ${plural(errors.length, 'error')} still open` : '';
    await copyText(text, { tone: 'done', text: `Copied ${plural(objects.length, 'object')}${caveat}.` });
  });
}

export function copyObject(): Promise<void> {
  return attempt(FAILURE, async () => {
    const state = await settledState();
    requireRendered(state, [currentKey(state)]);
    const object = currentObject(state);
    if (!object) throw new Error('The addon prints no object.');
    const lines =
      currentOutput(state)
        ?.text.split('\n')
        .slice(object.line - 1, object.endLine) ?? [];
    await copyText(`${lines.join('\n')}\n`, { tone: 'done', text: `Copied ${object.kind}/${object.name}.` });
  });
}

function valuesNotice(text: string, values: string): Omit<Notice, 'id'> {
  if (!/^kube_version:/m.test(values)) return { tone: 'done', text };
  const details = [
    'They set kube_version, which Kubespray would install. Remove that line if your inventory has its own.',
  ];
  return { tone: 'info', text, details };
}

export function copyValues(): Promise<void> {
  return attempt(FAILURE, async () => {
    const state = await settledState();
    const { name, text } = await engine.call('exportText', state.evaluated, { kind: 'values', key: currentKey(state) });
    await copyText(text, valuesNotice(`Copied the overrides, to be saved as ${name}.`, text));
  });
}

export function saveValues(): Promise<void> {
  return attempt('The values were not saved.', async () => {
    const state = await settledState();
    const { name, text } = await engine.call('exportText', state.evaluated, { kind: 'values', key: currentKey(state) });
    saveFile(name.slice(name.lastIndexOf('/') + 1), text);
    notify({ id: 'export', ...valuesNotice(`Saved the overrides as ${name}.`, text) });
  });
}

export function copyInstallCommand(): Promise<void> {
  return attempt(FAILURE, async () => {
    const state = await settledState();
    const { text: command } = await engine.call('exportText', state.evaluated, {
      kind: 'command',
      key: currentKey(state),
    });
    await copyText(command, { tone: 'done', text: 'Copied the Helm command. Run it in the unpacked bundle.' });
  });
}
