import { ChevronRight, RotateCcw } from 'lucide-react';
import { memo, type ReactElement, type ReactNode, startTransition, useEffect, useMemo, useRef, useState } from 'react';
import type { Field, FieldGroup } from '../../fields/field.ts';
import { childrenOf, leavesOf } from '../../fields/form/tree.ts';
import { IconButton } from '../components/IconButton.tsx';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { setExpanded } from '../state/navigation.ts';
import { currentKey } from '../state/selectors.ts';
import { getState, type State, useStore } from '../state/store.ts';
import { resetFields } from '../state/values.ts';
import { FieldRow } from './FieldRow.tsx';
import { changedFields, resultIndex } from './field-state.ts';
import { fieldKey, sectionId } from './field-tree.ts';

/** An object with more fields than this starts folded. */
const SMALL_OBJECT = 8;
/** How many fields of a list are mounted at a time, so that no step blocks typing or scrolling. */
const BATCH = 10;
const FIRST_BATCH = 20;

interface SectionProps {
  section: FieldGroup | Field;
  /** True while a search or filter has chosen the fields, which then all show. */
  filtered: boolean;
}

export const Section = memo(function Section({ section, filtered }: SectionProps): ReactElement {
  const isGroup = !('path' in section);
  const fields = isGroup ? section.fields : (childrenOf(section) ?? []);
  const leaves = useMemo(() => new Set(leavesOf(fields)), [fields]);
  const changedHere = (state: State): Field[] => [...changedFields(state)].filter((field) => leaves.has(field));
  const title = isGroup ? section.title : section.label;
  const changed = useStore((state) => changedHere(state).length);
  const severity = useStore((state) =>
    worstSeverity(
      [...(resultIndex(state)?.findings ?? [])].flatMap(([field, findings]) => (leaves.has(field) ? findings : [])),
    ),
  );
  const reset = (): void => resetFields(changedHere(getState()));
  return (
    <Fold
      id={sectionId(useStore(currentKey), section) + (filtered ? '/filtered' : '')}
      title={title}
      nested={!isGroup}
      initiallyOpen={filtered || (isGroup ? !section.folded : leaves.size <= SMALL_OBJECT)}
      description={isGroup ? section.description : section.help}
      status={
        <>
          {severity && <SeverityIcon severity={severity} />}
          {changed > 0 && <span className="changed-count">{changed} changed</span>}
          {changed > 0 && <IconButton icon={RotateCcw} label={`Reset all of ${title}`} onClick={reset} />}
        </>
      }
    >
      <Batched items={fields}>
        {(field) =>
          childrenOf(field) ? (
            <Section key={fieldKey(field)} section={field} filtered={filtered} />
          ) : (
            <FieldRow key={fieldKey(field)} field={field} />
          )
        }
      </Batched>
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
          {description && <p className="help fold-help">{description}</p>}
          {children}
        </div>
      )}
    </section>
  );
}

/** Mounts a long list batch by batch as its end nears the screen, or as far as a field that is looked for. */
function Batched({ items, children }: { items: Field[]; children: (item: Field) => ReactNode }): ReactElement {
  const [count, setCount] = useState(FIRST_BATCH);
  const sought = useStore(({ destination }) => (destination?.kind === 'field' ? destination.field : undefined));
  const needed = sought ? items.findIndex((item) => leavesOf([item]).includes(sought)) + 1 : 0;
  if (needed > count) setCount(needed);
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!end.current || count >= items.length) return;
    const observer = new IntersectionObserver(
      ([entry]) => entry?.isIntersecting && startTransition(() => setCount(count + BATCH)),
      {
        root: end.current.closest('.form-scroll'),
        rootMargin: '100%',
      },
    );
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [count, items.length]);
  return (
    <>
      {items.slice(0, count).map(children)}
      {count < items.length && <div ref={end} />}
    </>
  );
}
