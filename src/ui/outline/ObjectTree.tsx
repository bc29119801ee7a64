import { ChevronRight, Package } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactElement,
  type RefObject,
  useId,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import type { Finding } from '../../data/finding.ts';
import type { OutputObject } from '../../pipeline/result.ts';
import { plural } from '../components/plural.ts';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { nameShortener } from '../components/short-names.ts';
import { currentObject } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useOutlineStore } from './outline-store.ts';
import type { OutlineRow } from './tree.ts';

const ROW_HEIGHT = 26;
/** Rows are mounted in pages of this many: the page at the top of the list, the one before it and two after it. */
const PAGE = 40;
const MOST_PROBLEMS_TOLD = 3;

interface ObjectTreeProps {
  ref: RefObject<HTMLDivElement | null>;
  objects: readonly OutputObject[];
  rows: readonly OutlineRow[];
  /** By the object's index. */
  problems: ReadonlyMap<number, Finding[]>;
  /** `passing` is true when an arrow key has only moved onto the object. */
  onChoose: (index: number | undefined, how?: { passing: boolean }) => void;
  onFold: (id: string, open: boolean) => void;
  /** Called before a typed character arrives, so that the search can take it. */
  onType: () => void;
}

/** A tree that is one stop for Tab. The object that the preview is at is selected, or else the group that hides it. */
export function ObjectTree({ ref, objects, rows, problems, onChoose, onFold, onType }: ObjectTreeProps): ReactElement {
  const id = useId();
  const current = useStore((state) => objects.indexOf(currentObject(state) as OutputObject));
  const traced = useOutlineStore((state) => state.traced);
  const shorten = useMemo(() => nameShortener(objects.map(({ name }) => name)), [objects]);
  const selected = rows.findLastIndex(({ members }) => members.includes(current));
  /** The row that the keys have moved to. It is forgotten when the tree loses the focus. */
  const [activeId, setActiveId] = useState<string>();
  const moved = rows.findIndex((row) => row.id === activeId);
  const active = moved === -1 ? Math.max(0, selected) : moved;
  const [page, setPage] = useState(0);

  // A group that is unfolded at the bottom edge shows its first rows.
  const rowsToReveal = rows[moved]?.open ? 3 : 1;
  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    const top = active * ROW_HEIGHT;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowsToReveal * ROW_HEIGHT - list.clientHeight));
  }, [ref, active, rowsToReveal]);

  function moveTo(index: number): void {
    const row = rows[Math.max(0, Math.min(index, rows.length - 1))];
    setActiveId(row?.id);
    if (row && !row.children) onChoose(row.members[0], { passing: true });
  }

  function activate(row: OutlineRow): void {
    setActiveId(row.id);
    if (row.children) onFold(row.id, !row.open);
    else onChoose(row.members[0]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[active];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const screenful = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const parent = rows.findLastIndex(({ level }, index) => index < active && level < row.level);
    const action = new Map<string, () => unknown>([
      ['ArrowDown', () => moveTo(active + 1)],
      ['ArrowUp', () => moveTo(active - 1)],
      ['PageDown', () => moveTo(active + screenful)],
      ['PageUp', () => moveTo(active - screenful)],
      ['Home', () => moveTo(0)],
      ['End', () => moveTo(rows.length)],
      ['ArrowRight', () => row.children && (row.open ? moveTo(active + 1) : activate(row))],
      ['ArrowLeft', () => (row.open ? activate(row) : parent !== -1 && moveTo(parent))],
      ['Enter', () => activate(row)],
      [' ', () => activate(row)],
    ]).get(event.key);
    if (action) {
      event.preventDefault();
      action();
    } else if (event.key.length === 1) {
      onType();
    }
  }

  function item(row: OutlineRow, index: number): ReactElement {
    const { title, members, children, level } = row;
    const object = children ? undefined : objects[members[0] ?? -1];
    const found = members.flatMap((member) => problems.get(member) ?? []);
    const severity = worstSeverity(found);
    const isTraced = !row.open && traced.some((member) => members.includes(member));
    const about = [
      object ? `${object.kind}/${object.name}` : `${row.isSubchart ? 'Subchart ' : ''}${title}`,
      children && plural(members.length, 'object'),
      object?.namespace && `in ${object.namespace}`,
      object?.applied === false && 'not applied',
      found.length > 0 && plural(found.length, 'problem'),
      isTraced && 'has lines of the focused field',
    ].filter(Boolean);
    const told = object ? found.slice(0, MOST_PROBLEMS_TOLD).map(({ message }) => message) : [];
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and takes the keys
      <div
        key={row.id}
        id={`${id}-${index}`}
        role="treeitem"
        className="outline-row"
        aria-label={about.join(', ')}
        aria-level={level}
        aria-posinset={row.position}
        aria-setsize={row.siblings}
        aria-expanded={row.open}
        aria-selected={index === selected}
        title={[about.join(', '), ...told].join('\n')}
        data-active={index === active || undefined}
        data-traced={isTraced || undefined}
        data-unapplied={object?.applied === false || undefined}
        style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: level * 10 + (children ? -4 : 13) }}
        onClick={() => activate(row)}
      >
        {children && <ChevronRight className="chevron" aria-hidden />}
        {row.isSubchart && <Package aria-hidden />}
        <span className="outline-name">
          {title && <span className="outline-title">{title} </span>}
          {object && shorten(object.name)}
        </span>
        {severity && !row.open && (
          <span className="outline-problems">
            <SeverityIcon severity={severity} decorative />
            {found.length > 1 && found.length}
          </span>
        )}
        {children && <span className="count">{members.length}</span>}
      </div>
    );
  }

  return (
    <div
      ref={ref}
      role="tree"
      className="outline-tree"
      aria-label="Objects"
      aria-activedescendant={`${id}-${active}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onBlur={() => setActiveId(undefined)}
      onScroll={({ currentTarget }) => setPage(Math.floor(currentTarget.scrollTop / ROW_HEIGHT / PAGE))}
    >
      <div style={{ height: rows.length * ROW_HEIGHT }}>
        {rows.flatMap((row, index) =>
          index === active || (index >= (page - 1) * PAGE && index < (page + 3) * PAGE) ? item(row, index) : [],
        )}
      </div>
    </div>
  );
}
