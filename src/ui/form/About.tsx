import { TriangleAlert } from 'lucide-react';
import { memo, type ReactElement, useMemo } from 'react';
import type { AddonDescription } from '../../sources/describe.ts';
import { Dialog } from '../components/Dialog.tsx';
import { Prose } from '../components/Prose.tsx';
import { readmeOf } from '../persistence/opened-sources.ts';
import { openDialog } from '../state/dialogs.ts';
import { currentInstallation } from '../state/selectors.ts';
import { getState } from '../state/store.ts';

/** What the addon says of itself: that it is deprecated, its description, and its README. */
export const About = memo(function About({ description }: { description: AddonDescription }): ReactElement {
  const { title, deprecated, description: summary } = description;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a description stands for its source
  const readme = useMemo(() => {
    const source = currentInstallation(getState())?.source;
    return source && readmeOf(source);
  }, [description]);
  const showReadme = (): void =>
    openDialog(
      <Dialog title={`README of ${title}`}>
        <Prose className="readme" kind="document" text={readme ?? ''} />
      </Dialog>,
    );
  return (
    <>
      {deprecated && (
        <div className="banner deprecation">
          <TriangleAlert aria-hidden />
          <span>
            <strong>This chart is deprecated.</strong> Its authors no longer maintain it.
          </span>
        </div>
      )}
      {(summary || readme) && (
        <p className="help about">
          <span>{summary}</span>
          {readme && (
            <button type="button" className="link" onClick={showReadme}>
              README
            </button>
          )}
        </p>
      )}
    </>
  );
});
