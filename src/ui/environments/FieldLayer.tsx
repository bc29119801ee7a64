import { Layers } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Field } from '../../fields/field.ts';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { selectEnvironment } from '../state/environments.ts';
import { announceUndoable, commit } from '../state/history.ts';
import { editLayer } from '../state/navigation.ts';
import { attempt } from '../state/notices.ts';
import { getState, useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { fieldLayers, withFieldMoved } from './field-layers.ts';
import { hasLayers, inSentence, type LayerChoice, layerChoices } from './layer-choices.ts';

/** Says which layer sets a field, and offers to move it to another. Nothing, where there is only one layer. */
export function FieldLayer({ field }: { field: Field }): ReactElement | false {
  return useStore(hasLayers) && <LayerTags field={field} />;
}

function LayerTags({ field }: { field: Field }): ReactElement {
  const { setter, differing } = useDerived(
    (state) => fieldLayers(state, field),
    ({ project, selected, environment, scope, layerFile, assignments }) => [
      field,
      project,
      selected,
      environment,
      scope,
      layerFile,
      assignments,
    ],
  );
  const hasChoice = useStore((state) => layerChoices(state).length > 1);
  const name = setter?.choice ? inSentence(setter.choice.label) : '--set';
  const tone = setter?.hidesEdits ? 'hides' : setter?.isEdited ? 'edited' : undefined;
  const tag = (
    <>
      <Layers aria-hidden /> {setter?.hidesEdits ? `overridden in ${name}` : `set in ${name}`}
    </>
  );
  return (
    <>
      {setter && !setter.choice && (
        <span className="tag layer-tag" data-tone={tone}>
          {tag}
        </span>
      )}
      {setter?.choice && hasChoice && (
        <Menu
          trigger={
            <button type="button" className="tag layer-tag" data-tone={tone}>
              {tag}
            </button>
          }
        >
          <MoveItems field={field} from={setter.choice} isEdited={setter.isEdited} />
        </Menu>
      )}
      {differing.length > 0 && (
        <Menu
          trigger={
            <button type="button" className="tag layer-tag">
              <Layers aria-hidden /> differs in{' '}
              {differing.length > 2 ? `${differing.length} environments` : differing.join(', ')}
            </button>
          }
        >
          {differing.map((environment) => (
            <MenuItem key={environment} onSelect={() => selectEnvironment(environment)}>
              {`Show ${environment}`}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}

function MoveItems({ field, from, isEdited }: { field: Field; from: LayerChoice; isEdited: boolean }): ReactElement {
  const others = useStore(layerChoices).filter(({ scope, file }) => scope !== from.scope || file !== from.file);
  const move = (to: LayerChoice): Promise<void> =>
    attempt('The value could not be moved.', () => {
      commit((project) => withFieldMoved(getState(), field, from, to) ?? project);
      announceUndoable(`${field.label} is now set in ${inSentence(to.label)}.`);
    });
  return (
    <>
      {!isEdited && <MenuItem onSelect={() => editLayer(from)}>{`Edit in ${inSentence(from.label)}`}</MenuItem>}
      {others.map((to) => (
        <MenuItem
          key={to.scope + to.file}
          description={
            to.scope === from.scope
              ? undefined
              : to.scope === 'shared'
                ? 'Every environment gets this value, unless it sets its own.'
                : 'The other environments lose this value.'
          }
          onSelect={() => move(to)}
        >
          {`Move to ${inSentence(to.label)}`}
        </MenuItem>
      ))}
    </>
  );
}
