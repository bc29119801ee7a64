import { lazy, type ReactElement, useCallback, useMemo } from 'react';
import type { Finding } from '../../data/finding.ts';
import type { Source } from '../../sources/source.ts';
import { sourceId } from '../../sources/source.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { PlainText } from '../editors/PlainText.tsx';
import { showTemplate } from '../state/navigation.ts';
import { currentDescription, currentFindings, renderFails } from '../state/selectors.ts';
import { type State, useStore } from '../state/store.ts';
import { engine } from '../worker/engines.ts';

const TemplateEditor = lazy(() => import('../editors/TemplateEditor.tsx'));

function renderFailure(state: State): Finding | undefined {
  return renderFails(state) ? currentFindings(state).find(({ template }) => template) : undefined;
}

/** The file that the user chose, else the one that fails, else the first that prints manifests. */
function shownFile(state: State): string | undefined {
  const files = currentDescription(state)?.templates ?? [];
  const wanted = [state.templateFile, renderFailure(state)?.template?.file].find(
    (file) => file && files.includes(file),
  );
  return wanted ?? files.find((file) => /(^|\/)templates\/[^_]+\.ya?ml/.test(file)) ?? files[0];
}

export function TemplatePicker(): ReactElement {
  const files = useStore((state) => currentDescription(state)?.templates);
  return (
    <select
      className="quiet"
      aria-label="Template file"
      value={useStore(shownFile)}
      onChange={({ target }) => showTemplate(target.value)}
    >
      {files?.map((file) => (
        <option key={file}>{file}</option>
      ))}
    </select>
  );
}

export function TemplateView({ source }: { source: Source }): ReactElement | null {
  const file = useStore(shownFile);
  const findings = useStore(currentFindings);
  const failure = useStore(renderFailure);
  const inFile = useMemo(() => findings.filter(({ template }) => template?.file === file), [findings, file]);
  const answer = useAnswer(
    useCallback(() => (file ? engine.call('templateText', source, file) : undefined), [source, file]),
  );
  if (!answer.current) return null;
  if (answer.value === undefined)
    return <EmptyState>{answer.failure ?? 'This addon has no templates to show.'}</EmptyState>;
  const name = `${sourceId(source)}/${file}`;
  return (
    <Boundary fallback={<PlainText label="Template" pieces={[answer.value]} />}>
      <TemplateEditor
        key={name}
        name={name}
        text={answer.value}
        findings={inFile}
        failure={failure?.template?.file === file ? failure : undefined}
      />
    </Boundary>
  );
}
