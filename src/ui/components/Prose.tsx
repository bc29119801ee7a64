import { lazy, memo, type ReactElement, Suspense } from 'react';
import type { MarkdownProps } from './Markdown.tsx';

const MARKUP = /[`*\n]|\]\(|https?:\/\/|(^|\s)_\S/;
/** The parser is slow on some long texts, and runs on the page's thread. Longer ones are shown as written. */
const MAX_LENGTH = { help: 5_000, document: 400_000 };

function Plain({ text }: MarkdownProps): ReactElement {
  return <p className="as-written">{text}</p>;
}

const Markdown = lazy(() => import('./Markdown.tsx').catch(() => ({ default: Plain })));

/** Markdown. The parser is loaded once a text needs it, and until then the text shows as written. */
export const Prose = memo(function Prose({ className, ...props }: MarkdownProps & { className: string }): ReactElement {
  const { text, kind } = props;
  const plain = <Plain {...props} />;
  return (
    <div className={`prose ${className}`}>
      {MARKUP.test(text) && text.length <= MAX_LENGTH[kind] ? (
        <Suspense fallback={plain}>
          <Markdown {...props} />
        </Suspense>
      ) : (
        plain
      )}
    </div>
  );
});
