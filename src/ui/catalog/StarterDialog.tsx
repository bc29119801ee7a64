import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useId, useState } from 'react';
import { catalogEntry, type StarterQuestion, type StarterSet } from '../../sources/catalog.ts';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/plural.ts';
import { VERBATIM } from '../components/verbatim.ts';
import { closeDialog } from '../state/dialogs.ts';
import { useDerived } from '../state/use-derived.ts';
import { addStarterSet } from './add-starter-set.ts';
import { FetchStatus } from './FetchStatus.tsx';
import { standingOf } from './standing.ts';
import { useFetching } from './use-fetching.ts';

const STANDINGS = {
  new: '',
  replaces: 'replaces the untouched built-in',
  present: 'already in this project, and left as it is',
};

/** Asks once for what the members of a set share, and which of them are wanted. */
export function StarterDialog({ set, onBack }: { set: StarterSet; onBack: () => void }): ReactElement {
  const formId = useId();
  const [answers, setAnswers] = useState<Readonly<Record<string, string>>>({});
  const [wasSubmitted, setSubmitted] = useState(false);
  const [unwanted, setUnwanted] = useState<readonly string[]>([]);
  const [fetched, setFetched] = useState<readonly string[]>([]);
  const [fetching, start] = useFetching();
  const entries = set.members.flatMap(({ id }) => catalogEntry(id) ?? []);
  const standings = useDerived((state) => entries.map(({ id }) => standingOf(state, id)));
  const members = entries.filter(({ id }, index) => standings[index] !== 'present' && !unwanted.includes(id));
  const isRunning = fetching?.status === 'running';

  function submit(form: HTMLFormElement): void {
    setSubmitted(true);
    const wrong = set.questions.find((question) => isMalformed(question, answers[question.id]));
    if (wrong) return void form.querySelector<HTMLElement>(`[name="${wrong.id}"]`)?.focus();
    setFetched([]);
    start(undefined, async (options) => {
      await addStarterSet(set, members, answers, options, (id) => setFetched((earlier) => [...earlier, id]));
      closeDialog();
    });
  }

  return (
    <Dialog
      title={`Start with ${set.title}`}
      actions={
        <>
          <div className="starter-status">
            <FetchStatus fetching={fetching} />
          </div>
          <button type="button" className="button" onClick={onBack}>
            Other addons
          </button>
          <button type="submit" form={formId} className="button primary" disabled={!members.length || isRunning}>
            Add {plural(members.length, 'addon')}
          </button>
        </>
      }
    >
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <div className="starter">
          {set.questions.map((question) => (
            <Question
              key={question.id}
              question={question}
              answer={answers[question.id] ?? ''}
              isJudged={wasSubmitted}
              isLocked={isRunning}
              onChange={(answer) => setAnswers({ ...answers, [question.id]: answer })}
            />
          ))}
          <p className="help">An empty field takes its example, which you can replace later.</p>
          <ul aria-label="Addons of the set">
            {entries.map((entry, index) => (
              <li key={entry.id}>
                <label>
                  <input
                    type="checkbox"
                    checked={members.includes(entry)}
                    disabled={standings[index] === 'present' || isRunning}
                    onChange={({ target }) =>
                      setUnwanted(target.checked ? unwanted.filter((id) => id !== entry.id) : [...unwanted, entry.id])
                    }
                  />
                  {entry.title}
                  <span className="help">{STANDINGS[standings[index] ?? 'new'] || `in ${entry.namespace}`}</span>
                  {fetched.includes(entry.id) && <Check className="severity fine" aria-label="fetched" />}
                </label>
              </li>
            ))}
          </ul>
          <p className="help">{set.note}</p>
        </div>
      </form>
    </Dialog>
  );
}

function isMalformed({ pattern }: StarterQuestion, answer = ''): boolean {
  return answer.trim() !== '' && !new RegExp(pattern).test(answer.trim());
}

/** Enter leads to the next unanswered question. Submitting there would quietly give that one its example. */
function moveOnAtEnter(event: KeyboardEvent<HTMLInputElement>): void {
  if (event.key !== 'Enter') return;
  const inputs = [...(event.currentTarget.form?.querySelectorAll<HTMLInputElement>('[type=text]') ?? [])];
  const next = inputs.slice(inputs.indexOf(event.currentTarget) + 1).find(({ value }) => !value.trim());
  if (!next) return;
  event.preventDefault();
  next.focus();
}

interface QuestionProps {
  question: StarterQuestion;
  answer: string;
  /** A half-typed answer is not called wrong before the form is submitted. */
  isJudged: boolean;
  isLocked: boolean;
  onChange: (answer: string) => void;
}

function Question({ question, answer, isJudged, isLocked, onChange }: QuestionProps): ReactElement {
  const id = useId();
  const isWrong = isJudged && isMalformed(question, answer);
  return (
    <div className="starter-question">
      <label htmlFor={id}>{question.title}</label>
      <input
        {...VERBATIM}
        data-autofocus
        id={id}
        type="text"
        name={question.id}
        placeholder={question.example}
        value={answer}
        readOnly={isLocked}
        aria-invalid={isWrong}
        aria-describedby={`${id}-help`}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={moveOnAtEnter}
      />
      <p id={`${id}-help`} className={isWrong ? 'message error' : 'help'}>
        {isWrong ? `Write it like ${question.example}.` : question.description}
      </p>
    </div>
  );
}
