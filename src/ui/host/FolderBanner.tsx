import { FolderOpen, GitCompareArrows } from 'lucide-react';
import type { ReactElement } from 'react';
import { useQuestion } from './question.ts';
import './folder-banner.css';

/** Shows the folder's pending question. A dialog would take the focus, and a clash can come while the user types. */
export function FolderBanner(): ReactElement | null {
  const asked = useQuestion((state) => state.asked);
  if (!asked) return null;
  const { kind, text, explanation, details, answers, answer } = asked;
  return (
    <aside className={`banner folder-${kind}`} aria-label="Project folder">
      {kind === 'clash' ? <GitCompareArrows aria-hidden /> : <FolderOpen aria-hidden />}
      <span role={kind === 'clash' ? 'alert' : undefined}>
        <strong>{text}</strong> {explanation}
        {details?.map((detail) => (
          <code key={detail}>{detail}</code>
        ))}
      </span>
      {answers.map((label, index) => (
        <button key={label} type="button" className="button small" onClick={() => answer(index)}>
          {label}
        </button>
      ))}
    </aside>
  );
}
