import { ChevronRight, RotateCcw } from 'lucide-react';
import { memo, type ReactElement, type ReactNode, useMemo } from 'react';
import type { Field, FieldGroup, Form } from '../../fields/field.ts';
import { childrenOf, leavesOf } from '../../fields/form/tree.ts';
import { IconButton } from '../components/IconButton.tsx';
import { Prose } from '../components/Prose.tsx';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { setExpanded } from '../state/navigation.ts';
import { currentKey } from '../state/selectors.ts';
import { getState, type State, useStore } from '../state/store.ts';
import { resetFields } from '../state/values.ts';
import { FieldRow } from './FieldRow.tsx';
import { resettableFields, resultIndex } from './field-state.ts';
import { fieldKey, formLeaves, sectionId } from './field-tree.ts';
import { Windowed } from './Windowed.tsx';

/** An object with more fields than this starts folded. */
const SMALL_OBJECT = 8;
/** In a form with more fields than this, a section that the user opened is unmounted while it is out of sight. */
const LARGE_FORM = 500;

interface SectionProps {
  form: Form;
  section: FieldGroup | Field;
  /** True while a filter has chosen the fields, which then all show. */
  filtered: boolean;
}

export const Section = memo(function Section({ form, section, filtered }: SectionProps): ReactElement {
  const isGroup = !('path' in section);
  const fields = isGroup ? section.fields : (childrenOf(section) ?? []);
  const leaves = useMemo(() => new Set(leavesOf(fields)), [fields]);
  const changedHere = (state: State): Field[] => resettableFields(state).filter((field) => leaves.has(field));
  const title = isGroup ? section.title : section.label;
  const changed = useStore((state) => changedHere(state).length);
  const severity = useStore((state) =>
    worstSeverity(
      [...(resultIndex(state)?.findings ?? [])].flatMap(([field, findings]) => (leaves.has(field) ? findings : [])),
    ),
  );
  const initiallyOpen =
    filtered || (isGroup ? !section.folded : [...leaves].filter((field) => !field.otherKeys).length <= SMALL_OBJECT);
  const reset = (): void => resetFields(changedHere(getState()));
  return (
    <Fold
      id={sectionId(useStore(currentKey), section) + (filtered ? '/filtered' : '')}
      title={title}
      nested={!isGroup}
      initiallyOpen={initiallyOpen}
      description={isGroup ? section.description : section.help}
      status={
        <>
          {severity && <SeverityIcon severity={severity} />}
          {changed > 0 && <span className="changed-count">{changed} changed</span>}
          {changed > 0 && <IconButton icon={RotateCcw} label={`Reset all of ${title}`} onClick={reset} />}
        </>
      }
    >
      <Windowed form={form} fields={fields} pinned={initiallyOpen || formLeaves(form).length <= LARGE_FORM}>
        {(field) =>
          childrenOf(field) ? (
            <Section key={fieldKey(field)} form={form} section={field} filtered={filtered} />
          ) : (
            <FieldRow key={fieldKey(field)} field={field} />
          )
        }
      </Windowed>
    </Fold>
  );
});

interface FoldProps {
  id: string;
  title: string;
  description?: string | undefined;
  nested?: boolean;
  initiallyOpen: boolean;
  status?: ReactNode;
  children: ReactNode;
}

export function Fold({ id, title, description, nested, initiallyOpen, status, children }: FoldProps): ReactElement {
  const open = useStore(({ expanded }) => expanded.get(id) ?? initiallyOpen);
  const Heading = nested ? 'h4' : 'h3';
  return (
    <section className={nested ? 'fold nested' : 'fold'}>
      <div className="fold-head">
        <Heading>
          <button type="button" aria-expanded={open} onClick={() => setExpanded(id, !open)}>
            <ChevronRight aria-hidden /> {title}
          </button>
        </Heading>
        {status}
      </div>
      {open && (
        <div className="fold-body">
          {description && <Prose className="help fold-help" kind="help" text={description} />}
          {children}
        </div>
      )}
    </section>
  );
}
