import { Link } from 'lucide-react';
import type { ReactElement } from 'react';
import { leaveVisit } from '../persistence/visits.ts';
import { keepVisit } from '../projects/keep-visit.tsx';
import { askCopyProject } from '../projects/project-dialogs.tsx';
import { attempt } from '../state/notices.ts';
import { useStore } from '../state/store.ts';

const ORIGINS = { link: 'a link', bundle: 'files that you opened', 'command line': 'the command line' };

export function VisitBanner(): ReactElement | null {
  const visit = useStore((state) => state.visit);
  if (!visit) return null;
  return (
    <aside className="banner visit" aria-label="Opened project">
      <Link aria-hidden />
      <span>
        <strong>This project came from {ORIGINS[visit.from]}.</strong> Your own work is untouched. Edits here last as
        long as the tab, unless you keep it.
      </span>
      <button type="button" className="button small" onClick={keepVisit}>
        Keep it
      </button>
      <button type="button" className="button small" onClick={() => askCopyProject('Keep it as a project of its own')}>
        Keep separately…
      </button>
      <button
        type="button"
        className="button small"
        onClick={() => attempt('Your project could not be opened.', leaveVisit)}
      >
        Back to my project
      </button>
    </aside>
  );
}
