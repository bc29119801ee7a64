import { useEffect, useMemo, useRef, useState } from 'react';
import { useStore } from '../state/store.ts';
import { Excerpt, type Fold, type LineRange } from './excerpt.ts';
import type { CodeEditorInstance } from './monaco.ts';
import { useFolds } from './use-folds.ts';

/** By addon, so that the scroll position which is kept while another view is shown still fits. */
const openedFolds = new Map<string, ReadonlySet<number>>();

/** What the manifests' editor is to hold. A fold also opens when something leads to one of its lines. */
export function useExcerpt(
  editor: CodeEditorInstance | undefined,
  addonKey: string,
  whole: readonly string[],
  range: LineRange | undefined,
): Excerpt {
  const [opened, setOpened] = useState(() => openedFolds.get(addonKey) ?? new Set<number>());
  const earlier = useRef<Excerpt>(undefined);
  const excerpt = useMemo(() => new Excerpt(whole, opened, earlier.current, range), [whole, opened, range]);
  earlier.current = excerpt;
  const open = (folds: Fold[]): void => setOpened((before) => new Set([...before, ...folds.map(({ id }) => id)]));
  useEffect(() => void openedFolds.set(addonKey, opened), [addonKey, opened]);
  useFolds(editor, excerpt, open);

  const hiding = excerpt.foldHiding(
    useStore(({ destination }) => (destination?.kind === 'manifests' ? destination.line : 0)),
  );
  if (hiding) open([hiding]);
  return excerpt;
}
