import type { Files } from '../../data/files.ts';
import type { AddonIdentity } from '../../sources/describe.ts';
import type { OpenedSource, SourceFiles } from '../../sources/source.ts';
import { keepFiles } from '../persistence/opened-sources.ts';
import { visitBundle } from '../persistence/visits.ts';
import { addAddon, replaceValues, setKubeVersion } from '../state/addons.ts';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { editedLayer } from '../state/layers.ts';
import { selectAddon } from '../state/navigation.ts';
import { attempt, notify } from '../state/notices.ts';
import { allInstallations, currentEnvironment, currentInstallation, descriptionOf } from '../state/selectors.ts';
import { getState, setState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { EntryDialog } from './EntryDialog.tsx';
import type { Picked } from './read-picked.ts';
import { UpdateDialog } from './UpdateDialog.tsx';

const FAILURE = 'That could not be opened. Your work is unchanged.';

/** Opens whatever the files are: an addon, several to choose from, a bundle, or values for the current addon. */
export function openFiles(picked: Promise<Picked>): Promise<void> {
  return attempt(FAILURE, async () => {
    const { files, name } = await picked;
    const found = await engine.call('inspect', files, name);
    if (found.kind === 'project') return visitBundle(found.restored);
    if (found.kind === 'values') return importValues(found.files, name);
    const openEntry = async (path: string): Promise<void> =>
      openSource(await engine.openSource(found.files, path, name));
    const [only, ...others] = found.entries;
    if (only && !others.length) return openEntry(only.path);
    const choose = (path: string): void => {
      closeDialog();
      void attempt(FAILURE, () => openEntry(path));
    };
    openDialog(<EntryDialog name={name} entries={found.entries} onChoose={choose} />);
  });
}

export function openValues(picked: Promise<Picked>): Promise<void> {
  return attempt(FAILURE, async () => {
    const { files, name } = await picked;
    await importValues(files, name);
  });
}

async function importValues(files: Files, name: string): Promise<void> {
  const [installation, layer] = [currentInstallation(getState()), editedLayer(getState())];
  if (!installation || !layer)
    throw new Error(`${name} holds values, but no addon is open to take them. Add one first.`);
  const values = await engine.call('importValues', installation.source, files);
  replaceValues(layer, values, `The values of ${installation.key} now come from ${name}.`);
}

/** A checkout may know nothing of Kubernetes versions that came after it. */
function offerTarget({ title, defaultKubeVersion }: AddonIdentity): void {
  if (!defaultKubeVersion || defaultKubeVersion === currentEnvironment(getState())?.kubeVersion) return;
  const actions = [{ label: `Target ${defaultKubeVersion}`, run: () => setKubeVersion(defaultKubeVersion) }];
  notify({
    id: 'target',
    tone: 'info',
    text: `${title} comes with defaults for Kubernetes ${defaultKubeVersion}.`,
    actions,
  });
}

/** Adds the addon, unless it is the files that a shared addon waits for, or another version of one that is open. */
export async function openSource(opened: SourceFiles<OpenedSource>): Promise<void> {
  const state = getState();
  const { source } = opened;
  keepFiles(opened);
  const identity = await engine.call('identify', source);
  const opens = allInstallations(state).flatMap((entry) =>
    entry.source.kind === 'files' ? { ...entry, source: entry.source } : [],
  );
  const sameFiles = opens.filter(
    (entry) => entry.source.digest === source.digest && entry.source.entry === source.entry,
  );
  const namesakes = opens.filter((entry) => {
    const known = descriptionOf(state, entry);
    return known
      ? known.title === identity.title && known.format === identity.format
      : entry.source.name === source.name;
  });
  const waiting = sameFiles.filter((entry) => !descriptionOf(state, entry));
  // The project stays as it is, but a new object has it evaluated again, now with the files.
  if (waiting.length) setState(({ project }) => ({ project: project && { ...project } }));
  if (waiting[0]) return selectAddon(waiting[0].key);

  const older = namesakes.find(({ key }) => key === currentInstallation(state)?.key) ?? namesakes[0];
  offerTarget(identity);
  if (!older || sameFiles.length) return addAddon(source);
  const changes = descriptionOf(state, older) && (await engine.call('compareSources', older, source));
  openDialog(<UpdateDialog installation={older} source={source} version={identity.version} changes={changes} />);
}
