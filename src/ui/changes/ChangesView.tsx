import { Pin, Server } from 'lucide-react';
import { lazy, type ReactElement, useCallback, useMemo } from 'react';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Against, ChangeAnswer, ChangeQuestion } from '../../engine/changes/protocol.ts';
import type { Output } from '../../pipeline/result.ts';
import type { Installation } from '../../project/resolve.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { withFullStop } from '../components/sentence.ts';
import { useAnswer } from '../components/use-answer.ts';
import { NameDialog } from '../projects/NameDialog.tsx';
import { openDialog } from '../state/dialogs.ts';
import { compareWith } from '../state/navigation.ts';
import { currentDescription, currentInstallation } from '../state/selectors.ts';
import { type Baseline, getState, useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { backgroundEngine, engine } from '../worker/engines.ts';
import { baselineChoices, currentAgainst, currentBaseline, pin, setDump, unpin } from './baselines.ts';
import { ChangeList } from './ChangeList.tsx';
import { DumpDialog } from './DumpDialog.tsx';
import './changes.css';

const ChangesEditor = lazy(() => import('./ChangesEditor.tsx'));

interface Compared {
  question: ChangeQuestion;
  answer: ChangeAnswer;
  /** The title of the preset that stands in for the defaults. */
  preset?: string;
}

/** Asks for a comparison. If the baseline is the defaults and they do not render, it uses the first preset instead. */
async function compare(question: ChangeQuestion, baseline: Baseline): Promise<Compared> {
  const answer = await engine.call('compare', question);
  const description = currentDescription(getState());
  const preset = description?.form.presets[0];
  if (answer.failed !== 'before' || baseline !== 'defaults' || !preset || question.against.kind === 'dump') {
    return { question, answer };
  }
  const layer = { name: preset.id, text: formatValues(preset.values, description.dialect), scope: 'shared' } as const;
  const against: Against = { kind: 'other', installation: { ...question.against.installation, layers: [layer] } };
  const withPreset = { ...question, against };
  return { question: withPreset, answer: await engine.call('compare', withPreset), preset: preset.title };
}

export default function ChangesView({ addonKey: key, output }: { addonKey: string; output: Output }): ReactElement {
  const baseline = useStore(currentBaseline);
  const against = useDerived(currentAgainst);
  const environment = useStore((state) => state.evaluated);
  // A text diff is shown for an upgrade's rewrite and for output without objects, since neither changes the cluster.
  const asText = against?.kind !== 'dump' && (baseline === 'original' || !output.objects.length);
  const { value, failure } = useAnswer(
    useCallback(async () => {
      if (asText || !environment || !against) return undefined;
      return { baseline, ...(await compare({ environment, key, against }, baseline)) };
    }, [asText, environment, key, against, baseline]),
  );
  const compared = value?.baseline === baseline ? value : undefined;
  return (
    <>
      <Toolbar baseline={baseline} preset={compared?.preset} />
      {asText && against ? (
        <WholeText before={against.installation} output={output} />
      ) : failure ? (
        <EmptyState>{failure}</EmptyState>
      ) : compared ? (
        <Outcome {...compared} />
      ) : (
        <EmptyState>Comparing…</EmptyState>
      )}
    </>
  );
}

function askForRevision(): void {
  openDialog(
    <NameDialog
      title="Compare with a git revision"
      action="Compare"
      help="Name a branch, a tag or a commit. Every addon is then compared with the project as it was there."
      placeholder="HEAD"
      faultOf={() => undefined}
      onName={async (name) => (await import('./pin-revision.ts')).pinRevision(name || 'HEAD')}
    />,
  );
}

function Toolbar({ baseline, preset }: { baseline: Baseline; preset: string | undefined }): ReactElement {
  const choices = useDerived(baselineChoices);
  const hasRevisions = useStore(({ storage }) => storage?.readRevision !== undefined);
  const withCurrent = (action: (installation: Installation) => void) => (): void => {
    const installation = currentInstallation(getState());
    if (installation) action(installation);
  };
  return (
    <div className="toolbar changes-toolbar">
      <label className="inline-label">
        Compared with
        <select
          value={baseline}
          onChange={({ target: { value } }) => (value ? compareWith(value as Baseline) : askForRevision())}
        >
          {choices.map(([choice, words]) => (
            <option key={choice} value={choice}>
              {choice === baseline && preset ? `the preset ${preset}` : words}
            </option>
          ))}
          {hasRevisions && <option value="">a git revision…</option>}
        </select>
      </label>
      {(baseline === 'dump' || baseline === 'pinned') && (
        <button
          type="button"
          className="link"
          onClick={baseline === 'dump' ? () => setDump(undefined) : withCurrent(unpin)}
        >
          Forget it
        </button>
      )}
      <span className="changes-actions">
        <button
          type="button"
          className="button"
          title="Take the present state for what runs, and compare later edits with it"
          onClick={withCurrent(pin)}
        >
          <Pin aria-hidden /> Pin this state
        </button>
        <button type="button" className="button" onClick={() => openDialog(<DumpDialog />)}>
          <Server aria-hidden /> {baseline === 'dump' ? 'New dump…' : 'Compare with a cluster…'}
        </button>
      </span>
    </div>
  );
}

function Outcome({ question, answer }: Compared): ReactElement {
  if (answer.failed) {
    return (
      <EmptyState>
        <p>
          {answer.failed === 'after'
            ? 'The addon does not render'
            : 'There is nothing to compare with, since that state does not render'}
          : {withFullStop(answer.reason)}
        </p>
        {answer.failed === 'before' && <p>Pin a state that does, and compare with that.</p>}
      </EmptyState>
    );
  }
  return (
    <div className="changes" data-view="changes">
      <ChangeList question={question} result={answer} />
    </div>
  );
}

function WholeText({ before, output }: { before: Installation; output: Output }): ReactElement {
  const { value, failure } = useAnswer(
    useCallback(async () => ({ text: await backgroundEngine.call('manifestsOf', before) }), [before]),
  );
  const isSame = useMemo(() => value?.text === output.text, [value, output]);
  if (!value) return <EmptyState>{failure ?? 'Comparing…'}</EmptyState>;
  if (value.text === undefined)
    return <EmptyState>There is nothing to compare with, since that state does not render.</EmptyState>;
  if (isSame) return <EmptyState>No line differs.</EmptyState>;
  return (
    <Boundary>
      <ChangesEditor key={value.text} before={value.text} after={output.pieces} />
    </Boundary>
  );
}
