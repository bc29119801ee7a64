import type { Files } from '../../data/files.ts';
import { decodeText } from '../../data/text.ts';
import { isImportable } from '../../interop/import/sniff.ts';
import { holdsReleases } from '../../interop/releases/holds-releases.ts';
import { withSuppliedSource } from '../../project/supply.ts';
import type { AddonIdentity } from '../../sources/describe.ts';
import type { OpenedSource, SourceFiles } from '../../sources/source.ts';
import { ChoiceList } from '../components/ChoiceList.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { keepFiles } from '../persistence/opened-sources.ts';
import { visitBundle } from '../persistence/visits.ts';
import { addAddon, setKubeVersion } from '../state/addons.ts';
import { commit } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { attempt, messageOf, notify } from '../state/notices.ts';
import {
  allInstallations,
  currentEnvironment,
  currentInstallation,
  currentKey,
  descriptionOf,
} from '../state/selectors.ts';
import { getState, setState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { ask, askWhich } from './ask.tsx';
import { EntryDialog } from './EntryDialog.tsx';
import { importValues } from './import-values.tsx';
import { offerUpdate } from './offer-update.tsx';
import type { Picked } from './read-picked.ts';

const FAILURE = 'That could not be opened. Your work is unchanged.';

/** Opens whatever the files are: addons, a project, values for the addon that comes with them or for the current one. */
export function openFiles(picked: Promise<Picked>): Promise<void> {
  return attempt(FAILURE, async () => {
    const { files, name, isFolder } = await picked;
    if (
      (await openedAsDump(files, name)) ||
      (await openedAsReleases(files, isFolder || files.size === 1 ? name : 'these files'))
    )
      return;
    await (isFolder ? openSet(files, name) : openSideBySide(files, name));
  });
}

/**
 * Handles a file as a cluster dump if it looks like one: it has a `resourceVersion` or Helm's records, or is the `helm
 * get manifest` of an open chart. A dump holds credentials, so it must not be stored as an addon unasked.
 */
async function openedAsDump(files: Files, name: string): Promise<boolean> {
  const bytes = files.size === 1 ? files.get(name) : undefined;
  const text = bytes ? decodeText(bytes) : '';
  const [, chart] = /^---\r?\n# Source: ([^/\n]+)\//.exec(text) ?? [];
  const isOfOwnChart = allInstallations(getState())
    .map((installation) => descriptionOf(getState(), installation))
    .some((description) => description?.defaultRelease !== undefined && description.name === chart);
  const isLive = /^ *"?resourceVersion"?: ["']\d/m.test(text) || holdsReleases(text);
  if (!isOfOwnChart && !isLive) return false;
  return (await import('../changes/open-dump.tsx')).openDump({ name, text });
}

async function openedAsReleases(files: Files, name: string): Promise<boolean> {
  return isImportable(files) && (await import('./import-releases.tsx')).offerImport(files, name);
}

export function openValues(picked: Promise<Picked>): Promise<void> {
  return attempt(FAILURE, async () => {
    const { files, name, isFolder } = await picked;
    await importValues(files, isFolder ? name : [...files.keys()].join(', '));
  });
}

/** Opens files that belong together. Gives the key of the addon that they are, if they are one. */
async function openSet(files: Files, name: string): Promise<string | undefined> {
  const found = await engine.call('inspect', files, name);
  const isUnpacked = found.kind !== 'project' && found.files.size > files.size;
  if (isUnpacked && (await openedAsReleases(found.files, name))) return undefined;
  if (found.kind !== 'addons') {
    await (found.kind === 'project' ? visitBundle(found.restored) : importValues(found.files, name));
    return undefined;
  }
  const [only, ...others] = found.entries;
  const entry = others.length
    ? await ask<string>((answer) => <EntryDialog name={name} entries={found.entries} onChoose={answer} />)
    : only?.path;
  return entry === undefined ? undefined : openSource(await engine.openSource(found.files, entry, name));
}

async function openSideBySide(files: Files, firstName: string): Promise<void> {
  const { sets, others } = await engine.call('sortFiles', files);
  const subset = (paths: string[]): Files => new Map([...files].filter(([path]) => paths.includes(path)));
  const values: string[] = [];
  const unused: string[] = [];
  for (const { path, structure } of others) {
    const use = structure === 'unclear' ? await askWhatItIs(path, sets.length > 0) : structure && 'values';
    if (use === 'manifests') sets.push({ name: path, paths: [path] });
    else (use ? values : unused).push(path);
    if (structure === 'unclear' && !use) return;
  }
  if (!sets.length && !values.length) return void (await openSet(files, firstName));

  const keys: string[] = [];
  // One that fails does not keep the others from opening.
  const failures: string[] = [];
  const step = async (name: string, action: () => Promise<unknown>): Promise<void> => {
    try {
      await action();
    } catch (error) {
      if (sets.length + Math.sign(values.length) === 1) throw error;
      failures.push(`${name}: ${messageOf(error)}`);
    }
  };
  for (const { name = firstName, paths } of sets) {
    await step(name, async () => keys.push(...[await openSet(subset(paths), name)].filter((key) => key !== undefined)));
  }
  if (values.length) {
    const name = [...new Set(values.map((path) => path.split('/')[0]))].join(', ');
    const key = sets.length ? await chooseAmong(keys, name) : currentKey(getState());
    if (key) selectAddon(key);
    if (key === undefined) unused.push(...values);
    else await step(name, () => importValues(subset(values), name));
  }
  const details = [...failures, ...unused.map((path) => `${path} was not used.`)];
  if (details.length) notify({ id: 'failure', tone: 'warning', text: 'Not all of the files were opened.', details });
}

async function askWhatItIs(path: string, hasCompany: boolean): Promise<'values' | 'manifests' | undefined> {
  if (!hasCompany && !currentInstallation(getState())) return 'manifests';
  return askWhich(
    `What is ${path}?`,
    <p>Its top-level keys would do for a Kubernetes object as well as for values.</p>,
    {
      manifests: 'A manifest',
      values: hasCompany ? 'Values' : `Values for ${currentKey(getState())}`,
    },
  );
}

async function chooseAmong(keys: string[], values: string): Promise<string | undefined> {
  if (keys.length < 2) return keys[0];
  return ask((answer) => (
    <Dialog title={`Which addon takes ${values}?`}>
      <ChoiceList choices={keys.map((key) => ({ id: key, title: key, detail: '' }))} onChoose={answer} />
    </Dialog>
  ));
}

/** Offers to target the Kubernetes version in an addon's defaults, since a checkout may not support later ones. */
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

/** Adds the addon, unless it is the files that a shared addon waits for, or another version of one that is open. Gives its key. */
async function openSource(opened: SourceFiles<OpenedSource>): Promise<string | undefined> {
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
  for (const { key, source: wanted } of opens.filter((entry) => !descriptionOf(state, entry))) {
    if (!(await engine.call('isSameAddon', wanted, source))) continue;
    // With the same digest nothing changes, but a shallow copy of the project triggers an evaluation with the files.
    if (wanted.digest === source.digest) setState(({ project }) => ({ project: project && { ...project } }));
    else commit((project) => withSuppliedSource(project, wanted.digest, source));
    selectAddon(key);
    return key;
  }

  const older = namesakes.find(({ key }) => key === currentInstallation(state)?.key) ?? namesakes[0];
  offerTarget(identity);
  // The same files are the same addon, even where they came in an archive of another name.
  if (sameFiles[0]) return addAddon(sameFiles[0].source);
  return older ? offerUpdate(older, source, identity.version) : addAddon(source);
}
