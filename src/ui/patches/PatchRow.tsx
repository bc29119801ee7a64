import { ArrowUp, ChevronDown, ChevronRight, Trash2 } from 'lucide-react';
import { lazy, type ReactElement, useState } from 'react';
import { countNewlines } from '../../data/text.ts';
import type { PatchTarget } from '../../kube/edit/kustomization.ts';
import { unlessEmpty } from '../../project/edit.ts';
import { type Entry, patchTextOf, withEntry, withEntryEarlier, withPatchText } from '../../project/patches.ts';
import { Boundary } from '../components/Boundary.tsx';
import { IconButton } from '../components/IconButton.tsx';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { PlainText } from '../editors/PlainText.tsx';
import { announceUndoable, commit } from '../state/history.ts';
import { openPatch } from '../state/navigation.ts';
import { currentOutput } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { patchFileName } from './actions.ts';
import { ScopeTag, StepInput, StepMessages, useStepFindings, useStepFocus, withKey } from './step-parts.tsx';

const CodeEditor = lazy(async () => ({ default: (await import('../editors/CodeEditor.tsx')).CodeEditor }));

const EDITOR_OPTIONS = {
  placeholder: 'Part of an object, or a list of JSON patch operations.',
  quickSuggestions: false,
  folding: false,
  lineNumbersMinChars: 3,
  scrollbar: { useShadows: false, alwaysConsumeMouseWheel: false, verticalScrollbarSize: 12 },
} as const;
const [FEWEST_LINES, MOST_LINES] = [5, 22];

const FURTHER_KEYS: [key: keyof PatchTarget, label: string][] = [
  ['namespace', 'Namespace'],
  ['labelSelector', 'Label selector'],
  ['annotationSelector', 'Annotation selector'],
  ['group', 'API group'],
  ['version', 'API version'],
];

interface PatchProps {
  entry: Entry<'patches'>;
  /** Among all of the installation's patches. */
  index: number;
}

export function PatchRow({ entry, index }: PatchProps): ReactElement {
  const step = { key: 'patches', index } as const;
  const isOpen = useStore((state) => state.openPatch === index);
  const text = useStore(({ project }) => (project ? patchTextOf(project, entry) : ''));
  const name = useStore((state) => patchFileName(state, index)) ?? `patch ${index + 1}`;
  const findings = useStepFindings(step);
  const severity = worstSeverity(findings);
  const { place, spec } = entry;
  const id = `${place.key}/${place.environment ?? ''}/${'path' in spec ? spec.path : entry.index}`;
  const Chevron = isOpen ? ChevronDown : ChevronRight;

  function moveUp(): void {
    commit((project) => withEntryEarlier(project, entry));
    openPatch(index - 1);
  }

  function remove(): void {
    commit((project) => withEntry(project, entry));
    openPatch(undefined);
    announceUndoable(`Removed ${name}.`);
  }

  return (
    <div className="step" ref={useStepFocus(step, 'target.name')}>
      <div className="step-head">
        <button
          type="button"
          className="step-title"
          aria-expanded={isOpen}
          onClick={() => openPatch(isOpen ? undefined : index)}
        >
          <Chevron aria-hidden />
          <strong>{describe(spec.target, text)}</strong>
          <code title={'path' in spec ? spec.path : undefined}>{name}</code>
        </button>
        {severity && <SeverityIcon severity={severity} />}
        <ScopeTag place={place} />
        {entry.index > 0 && <IconButton icon={ArrowUp} label={`Apply ${name} earlier`} onClick={moveUp} />}
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={remove} />
      </div>
      {isOpen && (
        <>
          <TargetInputs entry={entry} index={index} />
          <div className="step-editor" style={{ height: editorHeight(text) }}>
            <Boundary fallback={<PlainText label="Patch" pieces={[text]} />}>
              <CodeEditor
                key={id}
                view="patch"
                name={id}
                label="Patch"
                text={text}
                findings={findings}
                options={EDITOR_OPTIONS}
                onChange={(typed) => commit((project) => withPatchText(project, entry, typed), `patch ${id}`)}
              />
            </Boundary>
          </div>
          <StepMessages findings={findings} />
        </>
      )}
    </div>
  );
}

/** The objects that a patch is for: those of its target, or else the first that its text names. */
function describe(target: PatchTarget | undefined, text: string): string {
  const words = target
    ? [target.kind ?? 'Any kind', target.name, target.labelSelector]
    : [/^kind: *["']?(\w+)/m, /^metadata:[\s\S]*?\bname: *["']?([\w.:-]+)/m].map((pattern) => pattern.exec(text)?.[1]);
  return words.filter(Boolean).join(' ') || 'New patch';
}

function editorHeight(text: string): number {
  const lines = Math.min(Math.max(countNewlines(text) + 2, FEWEST_LINES), MOST_LINES);
  return lines * 19 + 16;
}

function TargetInputs({ entry, index }: PatchProps): ReactElement {
  const { target = {} } = entry.spec;
  const objects = useStore(currentOutput)?.objects ?? [];
  const [showsAll, setShowsAll] = useState(() => FURTHER_KEYS.some(([key]) => target[key]));
  const input = (key: keyof PatchTarget, label: string, suggestions?: string[]): ReactElement => (
    <StepInput
      key={key}
      {...{ label, suggestions }}
      name={`target.${key}`}
      value={target[key]}
      placeholder={entry.spec.target ? 'Any' : 'As in the patch'}
      onChange={(text) => {
        const spec = withKey(entry.spec, 'target', unlessEmpty(withKey(target, key, text)));
        commit((project) => withEntry(project, entry, spec), `patch ${index} ${key}`);
      }}
    />
  );
  const ofKind = objects.filter(({ kind }) => kind === (target.kind ?? kind));
  return (
    <fieldset className="step-inputs" aria-label="Target">
      {input(
        'kind',
        'For the kind',
        objects.map(({ kind }) => kind),
      )}
      {input(
        'name',
        'Named',
        ofKind.map(({ name }) => name),
      )}
      {showsAll ? (
        FURTHER_KEYS.map(([key, label]) => input(key, label))
      ) : (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          More ways to select
        </button>
      )}
    </fieldset>
  );
}
