import { type ReactElement, useState } from 'react';
import { profileOf } from '../../formats/helm/profile.ts';
import { arrivalsOf, type Choice, withAddonsOf } from '../../project/edit-combine.ts';
import type { Project } from '../../project/project.ts';
import { resolve } from '../../project/resolve.ts';
import { Dialog } from '../components/Dialog.tsx';
import { openOwnProject, ownStorage } from '../persistence/own-projects.ts';
import { peekProject } from '../persistence/session.ts';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { commit } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { attempt, notify } from '../state/notices.ts';
import { currentKey, descriptionOf } from '../state/selectors.ts';
import { getState } from '../state/store.ts';

const FAILURE = 'It could not be kept.';
const CHOICES: Record<Choice, string> = { mine: 'Mine', theirs: 'Theirs', both: 'Both' };

/** Makes the visited addons the user's own, and asks first about each that they have set up differently. */
export function keepVisit(): Promise<void> {
  return attempt(FAILURE, async () => {
    const own = await peekProject(ownStorage());
    const { project: visited } = getState();
    if (!visited) return;
    // A project that has never been stored holds nothing but the first visit's example.
    const isUnused = !own || !Object.keys(own.spec.addons).length || !(await ownStorage().read());
    const clashes = isUnused ? [] : arrivalsOf(own, visited).filter(({ kind }) => kind === 'clash');
    if (clashes.length) openDialog(<ClashDialog keys={clashes.map(({ key }) => key)} visited={visited} />);
    else await keep(visited, isUnused ? undefined : new Map());
  });
}

/** Without `choices`, the visited project takes the place of the user's own. */
async function keep(visited: Project, choices: ReadonlyMap<string, Choice> | undefined): Promise<void> {
  const shown = currentKey(getState());
  await openOwnProject();
  history.pushState(null, '', location.pathname);
  const own = getState().project as Project;
  const kept = choices && withAddonsOf(own, visited, choices);
  const project = kept?.project ?? visited;
  selectAddon(kept?.keys.get(shown) ?? shown);
  commit(() => project);
  const [theirs, mine] = [visited.spec.kubeVersion, project.spec.kubeVersion];
  const [theirHelm, myHelm] = [visited, project].map(({ spec }) => profileOf(spec.helm).major);
  const hasChart = resolve(visited).installations.some(
    (one) => descriptionOf(getState(), one)?.traits.takesHelmVersion,
  );
  const differences = [
    ...(mine === theirs ? [] : [`It was made for Kubernetes ${theirs}; your project targets ${mine}.`]),
    ...(hasChart && myHelm !== theirHelm
      ? [`It was made for Helm ${theirHelm}; your project follows Helm ${myHelm}.`]
      : []),
  ];
  const details = project === own ? [] : differences;
  const text = project === own ? 'There was nothing to add to your project.' : 'Added to your project.';
  notify({ id: 'kept', tone: details.length ? 'info' : 'done', text, details });
}

function ClashDialog({ keys, visited }: { keys: string[]; visited: Project }): ReactElement {
  const [choices, setChoices] = useState(new Map(keys.map((key): [string, Choice] => [key, 'mine'])));
  function confirm(): void {
    closeDialog();
    void attempt(FAILURE, () => keep(visited, choices));
  }
  return (
    <Dialog
      title={keys.length === 1 ? `You have your own ${keys[0]}` : 'You have your own of these addons'}
      actions={
        <>
          <button type="button" className="button" onClick={closeDialog}>
            Cancel
          </button>
          <button type="button" className="button primary" onClick={confirm}>
            Keep
          </button>
        </>
      }
    >
      <p>Theirs is set up differently. Choose which to keep; Undo takes it back.</p>
      {keys.map((key) => (
        <div key={key} className="choice-row">
          <strong>{key}</strong>
          <div className="segments" role="radiogroup" aria-label={key}>
            {(Object.keys(CHOICES) as Choice[]).map((choice) => (
              <label key={choice}>
                <input
                  type="radio"
                  name={`keep ${key}`}
                  data-autofocus={choice === 'mine' || undefined}
                  checked={choices.get(key) === choice}
                  onChange={() => setChoices(new Map(choices).set(key, choice))}
                />
                {CHOICES[choice]}
              </label>
            ))}
          </div>
        </div>
      ))}
      {[...choices.values()].includes('both') && (
        <p className="help">With both, theirs gets a new name. Two copies of an addon may define the same objects.</p>
      )}
    </Dialog>
  );
}
