/** What the addon on screen is compared with. */
import type { TextFile } from '../../data/files.ts';
import type { Against } from '../../engine/changes/protocol.ts';
import { isKustomized } from '../../kube/edit/kustomization.ts';
import { environmentNames, type Installation, isEnabled, resolveAddon } from '../../project/resolve.ts';
import { currentEnvironmentName, currentInstallation } from '../state/selectors.ts';
import { type Baseline, getState, type Pin, type State, setState } from '../state/store.ts';

const NO_PATCHES = { patches: [], images: [], imageMirror: undefined };

export function pinId({ environment, key }: Pick<Installation, 'environment' | 'key'>): string {
  return `${environment ?? ''}/${key}`;
}

export function nameOfPin({ revision }: Pin): string {
  return revision === undefined ? 'the pinned state' : `the revision ${revision}`;
}

function currentDump(state: State): TextFile | undefined {
  return state.dumps.get(currentEnvironmentName(state));
}

/** What stands for the running addon: the dump of its cluster, or else its pinned state. Refusals against it are errors. */
export function runningState(state: State, installation: Installation): Against | undefined {
  const pinned = state.pins.get(pinId(installation));
  return state.dumps.has(installation.environment)
    ? { kind: 'dump' }
    : pinned && { kind: 'pinned', installation: pinned };
}

/** The baselines that can be chosen now, each with the words that follow "Compared with". */
export function baselineChoices(state: State): [Baseline, string][] {
  const { project } = state;
  const installation = currentInstallation(state);
  const choices: [Baseline, string][] = [['defaults', 'the defaults']];
  if (!project || !installation) return choices;
  const dump = currentDump(state);
  if (dump) choices.push(['dump', `the cluster (${dump.name})`]);
  const pinned = state.pins.get(pinId(installation));
  if (pinned) choices.push(['pinned', nameOfPin(pinned)]);
  if (installation.settings.upgrade) choices.push(['original', 'the manifests before upgrades']);
  if (isKustomized(installation)) choices.push(['unpatched', 'the manifests before patches']);
  for (const name of environmentNames(project)) {
    if (name !== installation.environment && isEnabled(project, installation.key, name)) {
      choices.push([`environment ${name}`, `the environment ${name}`]);
    }
  }
  return choices;
}

export function currentBaseline(state: State): Baseline {
  const choices = baselineChoices(state).map(([baseline]) => baseline);
  return (
    [state.baseline, 'dump', 'pinned'].find((baseline): baseline is Baseline =>
      choices.includes(baseline as Baseline),
    ) ?? 'defaults'
  );
}

export function currentAgainst(state: State): Against | undefined {
  const installation = currentInstallation(state);
  const baseline = currentBaseline(state);
  if (!installation || !state.project) return undefined;
  const other = (changed: Installation): Against => ({ kind: 'other', installation: changed });
  switch (baseline) {
    case 'dump':
      return { kind: 'dump' };
    case 'pinned':
      return { kind: 'pinned', installation: state.pins.get(pinId(installation)) ?? installation };
    case 'defaults':
      return other({ ...installation, layers: [], ...NO_PATCHES });
    case 'unpatched':
      return other({ ...installation, ...NO_PATCHES });
    case 'original':
      return other({ ...installation, settings: { ...installation.settings, upgrade: false } });
    default:
      return other(resolveAddon(state.project, installation.key, baseline.slice('environment '.length)));
  }
}

/** Also makes a shallow copy of the project, which triggers a new evaluation against these baselines. */
function setBaselines(change: Partial<Pick<State, 'pins' | 'dumps' | 'baseline'>>): void {
  setState(({ project }) => ({ ...change, project: project && { ...project } }));
}

export function pin(installation: Installation): void {
  setBaselines({ pins: new Map(getState().pins).set(pinId(installation), installation), baseline: 'pinned' });
}

/** Replaces the pins of the whole project. */
export function pinAll(pins: readonly Pin[]): void {
  setBaselines({ pins: new Map(pins.map((one) => [pinId(one), one])), baseline: 'pinned' });
}

/** Forgets an addon's pin. If it came from a git revision, all pins of that revision are forgotten with it. */
export function unpin(installation: Installation): void {
  const { pins } = getState();
  const own = pins.get(pinId(installation));
  const goes = (other: Pin): boolean =>
    other === own || (own?.revision !== undefined && other.revision === own.revision);
  setBaselines({ pins: new Map([...pins].filter(([, other]) => !goes(other))) });
}

/** Sets or forgets the dump of the environment on screen. It is held in memory only. */
export function setDump(dump: TextFile | undefined): void {
  const state = getState();
  const dumps = new Map(state.dumps);
  if (dump) dumps.set(currentEnvironmentName(state), dump);
  else dumps.delete(currentEnvironmentName(state));
  setBaselines({ dumps, baseline: 'dump' });
}
