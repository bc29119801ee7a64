import type { Installation } from '../../project/resolve.ts';
import type { Source } from '../../sources/source.ts';
import { addAnother, changeSource } from '../state/addons.ts';
import { announceUndoable } from '../state/history.ts';
import { compareWith, pinCurrentState, selectAddon } from '../state/navigation.ts';
import { descriptionOf } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { askWhich } from './ask.tsx';
import { SourceChangesView } from './SourceChangesView.tsx';

/** Offers to move an addon's overrides to another source. Gives the key of the addon that then has the source, if any. */
export async function offerUpdate(
  installation: Installation,
  source: Source,
  version: string,
): Promise<string | undefined> {
  const { key } = installation;
  // Without the earlier files there is nothing to compare with.
  const changes =
    descriptionOf(getState(), installation) && (await engine.call('compareSources', installation, source));
  const answer = await askWhich(
    version && version !== installation.version
      ? `Move ${key} from ${installation.version} to ${version}?`
      : `Use these files for ${key}?`,
    changes ? (
      <SourceChangesView changes={changes} />
    ) : (
      <p>These are not the files that {key} was configured with, so its manifests may differ.</p>
    ),
    { beside: 'Add it separately', update: 'Update, keeping my values' },
  );
  if (answer !== 'update') return answer && addAnother(source);
  selectAddon(key);
  if (changes) pinCurrentState();
  changeSource(key, source, version);
  if (changes) compareWith('pinned');
  announceUndoable(`${key} now uses the new files, with your values.`);
  return key;
}
