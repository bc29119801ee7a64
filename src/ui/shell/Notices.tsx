import { CircleCheck, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../components/IconButton.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { dismiss } from '../state/notices.ts';
import { useStore } from '../state/store.ts';

export function Notices(): ReactElement {
  const notices = useStore((state) => state.notices);
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {notices.map(({ id, tone, text, details, actions }) => (
        <div key={id} className="notice" role={tone === 'error' ? 'alert' : undefined}>
          {tone === 'done' ? (
            <CircleCheck className="severity fine" aria-hidden />
          ) : (
            <SeverityIcon severity={tone} decorative />
          )}
          <div>
            <p>{text}</p>
            {details?.map((detail) => (
              <p key={detail} className="help">
                {detail}
              </p>
            ))}
            {actions?.map(({ label, run, keepsNotice }) => (
              <button
                key={label}
                type="button"
                className="link"
                onClick={() => {
                  if (!keepsNotice) dismiss(id);
                  run();
                }}
              >
                {label}
              </button>
            ))}
          </div>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
