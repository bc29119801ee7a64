import { type ReactElement, useId } from 'react';
import { IMAGE_MIRROR } from '../../project/names.ts';
import { withImageMirror } from '../../project/patches.ts';
import { imageMirrorOf } from '../../project/resolve.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { VERBATIM } from '../components/verbatim.ts';
import { useDraft } from '../form/controls/use-draft.ts';
import { commit } from '../state/history.ts';
import { currentInstallation } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { editedPlace } from './actions.ts';
import { useStepFocus } from './step-parts.tsx';

/** The project holds only a valid mirror, so a text that is none stays here until it is corrected. */
export function MirrorInput({ labelId }: { labelId: string }): ReactElement {
  const aboutId = useId();
  const environment = useStore((state) => editedPlace(state).environment);
  const mirror = useStore(({ project }) => project && imageMirrorOf(project, environment)) ?? '';
  const overriding = useStore((state) => {
    const installation = currentInstallation(state);
    return (installation?.imageMirror ?? '') === mirror ? undefined : installation?.environment;
  });
  const [draft, setDraft] = useDraft();
  const isWrong = draft !== undefined && !IMAGE_MIRROR.test(draft.trim());

  function change(text: string): void {
    if (IMAGE_MIRROR.test(text.trim()))
      commit((project) => withImageMirror(project, environment, text.trim()), 'mirror');
    setDraft(text);
  }

  return (
    <div className="step-mirror" ref={useStepFocus({ key: 'imageMirror', index: 0 }, 'imageMirror')}>
      <input
        {...VERBATIM}
        type="text"
        name="imageMirror"
        placeholder="None"
        aria-labelledby={labelId}
        aria-describedby={aboutId}
        aria-invalid={isWrong}
        value={draft ?? mirror}
        onBlur={() => isWrong || setDraft(undefined)}
        onChange={({ target }) => change(target.value)}
      />
      <div id={aboutId}>
        {isWrong && (
          <p className="message error">
            <SeverityIcon severity="error" />
            <span>
              This is no registry.{' '}
              <span className="fix">Write it as registry.example.com/cache, without https://.</span>
            </span>
          </p>
        )}
        <p className="help">
          A registry, such as registry.example.com/cache. It takes the place of each image's own, in{' '}
          <strong>every addon</strong>
          {environment && ` of ${environment}`}.{overriding && ` ${overriding} has a setting of its own.`}
        </p>
      </div>
    </div>
  );
}
