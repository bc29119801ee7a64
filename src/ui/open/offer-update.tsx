import type { ChangeQuestion } from '../../engine/changes/protocol.ts';
import { withSource } from '../../project/edit.ts';
import { withMovedValues } from '../../project/move-values.ts';
import type { Project } from '../../project/project.ts';
import { type Installation, resolveAddon } from '../../project/resolve.ts';
import type { Rename } from '../../sources/renamed.ts';
import type { Source } from '../../sources/source.ts';
import { pin, runningState } from '../changes/baselines.ts';
import type { UpdateAnswer } from '../changes/UpdateDialog.tsx';
import { addAnother } from '../state/addons.ts';
import { announceUndoable, commit } from '../state/history.ts';
import { editedScope } from '../state/layers.ts';
import { compareWith, selectAddon } from '../state/navigation.ts';
import { currentEnvironment, descriptionOf } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { ask } from './ask.tsx';

/** Offers to move an addon's overrides to another source. Gives the key of the addon that then has the source, if any. */
export async function offerUpdate(
  installation: Installation,
  source: Source,
  version: string,
): Promise<string | undefined> {
  const { key } = installation;
  const state = getState();
  const description = descriptionOf(state, installation);
  const [{ UpdateDialog }, changes] = await Promise.all([
    import('../changes/UpdateDialog.tsx'),
    // Without the earlier files there is nothing to compare with.
    description && engine.call('compareSources', installation, source),
  ]);
  const running = runningState(state, installation);
  const isForEnvironment = installation.isInPlace || editedScope(state) === 'environment';
  const place = { key, environment: isForEnvironment ? installation.environment : undefined };

  function updated(project: Project, renames: readonly Rename[]): Project {
    const moved = withSource(project, place, source, version);
    return description
      ? withMovedValues(moved, key, resolveAddon(moved, key, place.environment).source, renames, description.dialect)
      : moved;
  }

  function questionFor(renames: readonly Rename[]): ChangeQuestion | undefined {
    const environment = currentEnvironment(state);
    if (!state.project || !environment) return undefined;
    const candidate = { ...resolveAddon(updated(state.project, renames), key, environment.name), source };
    return { environment, key, candidate, against: running ?? { kind: 'other', installation } };
  }

  const isOtherVersion = version !== '' && version !== installation.version;
  const title = isOtherVersion
    ? `Move ${key} from ${installation.version} to ${version}?`
    : `Use these files for ${key}?`;
  const answer = await ask<UpdateAnswer>((give) => (
    <UpdateDialog title={title} changes={changes} questionFor={questionFor} answer={give} />
  ));
  if (typeof answer !== 'object') return answer && addAnother(source);
  selectAddon(key);
  if (changes && !running) pin(installation);
  commit((project) => updated(project, answer.renames));
  if (changes) compareWith(running?.kind === 'dump' ? 'dump' : 'pinned');
  announceUndoable(`${key} now uses ${isOtherVersion ? `version ${version}` : 'the new files'}, with your values.`);
  return key;
}
