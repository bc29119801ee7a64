import { Plus } from 'lucide-react';
import { type ReactElement, type ReactNode, useCallback, useId } from 'react';
import { entriesOf, withNewEntry } from '../../project/patches.ts';
import { PROJECT_FILE } from '../../project/project.ts';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { commit } from '../state/history.ts';
import { goToPatch } from '../state/navigation.ts';
import { currentInstallation, currentKey } from '../state/selectors.ts';
import { getState, useStore } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { addPatch, editedPlace, lastIndexAt } from './actions.ts';
import { ImageRow } from './ImageRow.tsx';
import { MirrorInput } from './MirrorInput.tsx';
import { PatchRow } from './PatchRow.tsx';
import './patches.css';

/** All that is done to the addon's manifests after they are rendered, in the order in which it is done. */
export default function PatchesView(): ReactElement | undefined {
  const project = useStore((state) => state.project);
  const installation = useStore(currentInstallation);
  const scope = useStore((state) => editedPlace(state).environment);
  const mirrorId = useId();
  if (!project || !installation) return undefined;
  const patches = entriesOf(project, installation, 'patches');
  const images = entriesOf(project, installation, 'images');
  const addButton = (
    <button type="button" className="button small" onClick={() => addPatch('', undefined, 1)}>
      <Plus aria-hidden /> Add a patch
    </button>
  );
  return (
    <div className="patches">
      {installation.isInPlace && (
        <p className="help">
          This addon is edited in your own files, and so is the text of a patch that they hold. All else that you add,
          remove or change here goes to {PROJECT_FILE}, which the tool that deploys those files does not read.
        </p>
      )}
      <Group title="Patches" action={addButton}>
        {patches.map((entry, index) => (
          <PatchRow key={`${entry.place.environment} ${entry.index}`} entry={entry} index={index} />
        ))}
        {!patches.length && (
          <p className="help">
            A patch changes what the addon has no value for. Click a line of the manifests and choose “Change with a
            patch”, or add one in kustomize's format.
          </p>
        )}
      </Group>
      <Group
        title="Images"
        action={<ImageMenu taken={images.map(({ place, spec }) => place.environment === scope && spec.name)} />}
      >
        {images.map((entry, index) => (
          <ImageRow key={`${entry.place.environment} ${entry.index}`} entry={entry} index={index} />
        ))}
        {!images.length && <p className="help">Give a container's image another name, tag or digest.</p>}
      </Group>
      <Group title="Image mirror" titleId={mirrorId}>
        <MirrorInput key={scope} labelId={mirrorId} />
      </Group>
    </div>
  );
}

interface GroupProps {
  title: string;
  titleId?: string;
  action?: ReactNode;
  children: ReactNode;
}

function Group({ title, titleId, action, children }: GroupProps): ReactElement {
  return (
    <section>
      <header>
        <h3 id={titleId}>{title}</h3>
        {action}
      </header>
      {children}
    </section>
  );
}

/** `taken` are the names that have an entry where a new one would go. */
function ImageMenu({ taken }: { taken: readonly (string | false)[] }): ReactElement {
  const [evaluated, key] = [useStore((state) => state.evaluated), useStore(currentKey)];
  const { value = [] } = useAnswer(
    useCallback(() => evaluated && engine.call('imageNames', evaluated, key), [evaluated, key]),
  );
  const names = value.filter((name) => !taken.includes(name));

  function add(name: string): void {
    const place = editedPlace(getState());
    commit((project) => withNewEntry(project, place, 'images', { name }));
    goToPatch({ key: 'images', index: lastIndexAt(place, 'images') });
  }

  return (
    <Menu
      trigger={
        <button type="button" className="button small" disabled={!names.length}>
          <Plus aria-hidden /> Replace an image
        </button>
      }
    >
      {names.map((name) => (
        <MenuItem key={name} onSelect={() => add(name)}>
          {name}
        </MenuItem>
      ))}
    </Menu>
  );
}
