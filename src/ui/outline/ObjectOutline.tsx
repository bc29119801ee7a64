import { Search, TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import type { OutputObject } from '../../pipeline/result.ts';
import { IconButton } from '../components/IconButton.tsx';
import { plural } from '../components/plural.ts';
import { VERBATIM } from '../components/verbatim.ts';
import { goToLine } from '../state/navigation.ts';
import { currentFindings, currentOutput, renderFails } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { ObjectTree } from './ObjectTree.tsx';
import { hasManyObjects, OUTLINE_BUTTON_ID, setGroupOpen, setOutlineOpen, useOutlineStore } from './outline-store.ts';
import { buildTree, findingsByObject, matchesObject, outlineOrder, startsOpen, visibleRows } from './tree.ts';

const NO_OBJECTS: OutputObject[] = [];
const NO_FINDINGS: Finding[] = [];

/** The objects of the addon on screen: a search, a filter for those with problems, and the tree. */
export const ObjectOutline = memo(function ObjectOutline({ addonKey }: { addonKey: string }): ReactElement {
  const objects = useStore((state) => currentOutput(state)?.objects ?? NO_OBJECTS);
  // The lines of a failed render's findings say nothing about the last good output.
  const findings = useStore((state) => (renderFails(state) ? NO_FINDINGS : currentFindings(state)));
  const many = useStore(hasManyObjects);
  const { docks, groups, wantsFocus } = useOutlineStore();
  const [search, setSearch] = useState('');
  const [troubledOnly, setTroubledOnly] = useState(false);
  const [input, list] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];

  const problems = useMemo(() => findingsByObject(objects, findings), [objects, findings]);
  const troubled = troubledOnly ? problems : undefined;
  const tree = useMemo(() => {
    const isShown = (object: OutputObject, index: number): boolean =>
      (troubled?.has(index) ?? true) && (!search || matchesObject(object, search));
    return buildTree(
      objects,
      objects.flatMap((object, index) => (isShown(object, index) ? index : [])),
    );
  }, [objects, search, troubled]);
  // Each filter starts with its matches unfolded, and leaves the folds of the whole outline alone.
  const filtered = search !== '' || troubledOnly;
  const scope = JSON.stringify([addonKey, search, troubledOnly]);
  const rows = useMemo(
    () =>
      visibleRows(
        tree,
        (node, isOnlyChild) => groups.get(scope + node.id) ?? (filtered || !many || startsOpen(node, isOnlyChild)),
      ),
    [tree, groups, scope, filtered, many],
  );

  useEffect(() => {
    if (!wantsFocus) return;
    // On a touch screen, focusing the search would cover the outline with a keyboard.
    (matchMedia('(pointer: coarse)').matches ? list : input).current?.focus();
    input.current?.select();
    useOutlineStore.setState({ wantsFocus: false });
  }, [wantsFocus, input, list]);

  function close(): void {
    setOutlineOpen(false);
    document.getElementById(OUTLINE_BUTTON_ID)?.focus();
  }

  function choose(index: number | undefined, { passing } = { passing: false }): void {
    const object = objects[index ?? -1];
    if (!object) return;
    goToLine(object.line, { focus: false });
    if (!docks && !passing) close();
  }

  function onSearchKey(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown') list.current?.focus();
    else if (event.key === 'Enter') choose(outlineOrder(tree)[0]);
    else return;
    event.preventDefault();
  }

  function onEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    if (search) setSearch('');
    else close();
    if (search) input.current?.focus();
  }

  const matches = tree.reduce((sum, { members }) => sum + members.length, 0);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices Escape in the controls inside
    <div className="outline-body" onKeyDown={onEscape}>
      <div className="outline-tools">
        <div className="search">
          <Search aria-hidden />
          <input
            {...VERBATIM}
            ref={input}
            type="search"
            aria-label="Search objects"
            placeholder={objects.length ? `Search ${plural(objects.length, 'object')}` : 'Search objects'}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            onKeyDown={onSearchKey}
          />
        </div>
        {(problems.size > 0 || troubledOnly) && (
          <IconButton
            icon={TriangleAlert}
            label="Only objects with problems"
            aria-pressed={troubledOnly}
            onClick={() => setTroubledOnly(!troubledOnly)}
          />
        )}
      </div>
      <p className="outline-status help" aria-live="polite">
        {filtered && (matches ? `${matches} of ${plural(objects.length, 'object')}` : 'No object matches.')}
      </p>
      {rows.length > 0 && (
        <ObjectTree
          key={scope}
          ref={list}
          objects={objects}
          rows={rows}
          problems={problems}
          onChoose={choose}
          onFold={(id, open) => setGroupOpen(scope + id, open)}
          onType={() => input.current?.focus()}
        />
      )}
    </div>
  );
});
