import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ImageSpec } from '../../kube/edit/kustomization.ts';
import { type Entry, withEntry } from '../../project/patches.ts';
import { IconButton } from '../components/IconButton.tsx';
import { announceUndoable, commit } from '../state/history.ts';
import { ScopeTag, StepInput, StepMessages, useStepFindings, useStepFocus, withKey } from './step-parts.tsx';

const INPUTS: [key: keyof ImageSpec, label: string][] = [
  ['newName', 'New name'],
  ['newTag', 'New tag'],
  ['digest', 'Digest'],
];

/** `index` counts among all of the installation's images. */
export function ImageRow({ entry, index }: { entry: Entry<'images'>; index: number }): ReactElement {
  const step = { key: 'images', index } as const;
  const { spec, place } = entry;

  function remove(): void {
    commit((project) => withEntry(project, entry));
    announceUndoable(`${spec.name} is no longer replaced.`);
  }

  return (
    <div className="step" ref={useStepFocus(step, 'images.newTag')}>
      <div className="step-head">
        <strong className="step-title">
          <span title={spec.name}>{spec.name}</span>
        </strong>
        <ScopeTag place={place} />
        <IconButton icon={Trash2} label={`Stop replacing ${spec.name}`} onClick={remove} />
      </div>
      <fieldset className="step-inputs" aria-label={spec.name}>
        {INPUTS.map(([key, label]) => (
          <StepInput
            key={key}
            label={label}
            name={`images.${key}`}
            value={spec[key]}
            placeholder={key === 'digest' ? 'sha256:…' : 'Unchanged'}
            onChange={(text) =>
              commit((project) => withEntry(project, entry, withKey(spec, key, text)), `image ${index} ${key}`)
            }
          />
        ))}
      </fieldset>
      <StepMessages findings={useStepFindings(step)} />
    </div>
  );
}
