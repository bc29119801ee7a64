import type { PatchPlace } from '../../data/finding.ts';
import type { PatchTarget } from '../../kube/edit/kustomization.ts';
import type { LineOrigin } from '../../pipeline/origins.ts';
import { type AddonPlace, specAt } from '../../project/edit.ts';
import { parsePointer } from '../../project/in-place/pointer.ts';
import { entriesOf, withNewPatch } from '../../project/patches.ts';
import { commit } from '../state/history.ts';
import { editedLayer } from '../state/layers.ts';
import { goToPatch } from '../state/navigation.ts';
import { attempt, notify } from '../state/notices.ts';
import { currentInstallation, currentKey } from '../state/selectors.ts';
import { getState, type State } from '../state/store.ts';
import { engine } from '../worker/engines.ts';

/** Where a new patch or image goes: to the environment or to all, as an edit of a value does. */
export function editedPlace(state: State): AddonPlace {
  return editedLayer(state)?.place ?? { key: currentKey(state) };
}

/** The index that the last entry at a place has among all of the installation's. The shared ones come first. */
export function lastIndexAt(place: AddonPlace, list: 'patches' | 'images'): number {
  const { project } = getState();
  const countAt = (at: AddonPlace): number => (project && specAt(project, at)[list]?.length) ?? 0;
  return countAt({ key: place.key }) + (place.environment === undefined ? 0 : countAt(place)) - 1;
}

/** Adds a patch, and puts the cursor on the value in one of its lines. */
export function addPatch(text: string, target: PatchTarget | undefined, line: number): void {
  const place = editedPlace(getState());
  commit((project) => withNewPatch(project, place, text, target));
  goToPatch({ key: 'patches', index: lastIndexAt(place, 'patches'), line }, { selectsValue: true });
}

/** Whether to offer a patch for a line. A line that a value prints, or that a patch wrote, is better changed there. */
export function offersPatch({ isPatchable, printed, patch }: LineOrigin): boolean {
  return isPatchable && !printed.length && (!patch || patch.key === 'imageMirror');
}

/** Starts a patch for a line of the preview. */
export function patchLine(line: number): Promise<void> {
  return attempt('No patch was made.', async () => {
    const state = getState();
    const key = currentKey(state);
    const draft = state.evaluated && (await engine.call('draftPatch', state.evaluated, key, line));
    if (currentKey(getState()) !== key) return;
    if (draft) addPatch(draft.text, draft.target, draft.line);
    else notify({ id: 'patch', tone: 'info', text: 'This line holds no value that a patch could change.' });
  });
}

/** The name of a patch's file. Undefined for a patch that is written within another file. */
export function patchFileName(state: State, index: number): string | undefined {
  const installation = currentInstallation(state);
  const spec = state.project && installation && entriesOf(state.project, installation, 'patches')[index]?.spec;
  return spec && 'path' in spec && !parsePointer(spec.path) ? spec.path.split('/').at(-1) : undefined;
}

/** What a link to a step says, such as `patch deployment.yaml:9`. A template often has the same file name. */
export function stepLabel(state: State, { key, index, line }: PatchPlace): string {
  if (key === 'imageMirror') return 'the image mirror';
  if (key === 'images') return 'a replaced image';
  const file = patchFileName(state, index);
  const place = line ? (file ? `:${line}` : `, line ${line}`) : '';
  return `patch ${file ?? index + 1}${place}`;
}
