import { formatPath } from '../../data/path.ts';
import type { Project } from '../../project/project.ts';
import type { Omission } from '../../project/saved/saved.ts';
import { attempt } from '../state/notices.ts';
import { currentKey } from '../state/selectors.ts';
import { engine } from '../worker/engines.ts';
import { caveatsOf } from './caveats.ts';
import { settledState } from './current.ts';
import { type Copied, copyText } from './deliver.tsx';
import { download } from './download.tsx';

/** Chat programs and mail clients start to cut links at about this length. */
const LONG_LINK = 4000;
const MAX_NAMED = 5;

export interface SharedLink {
  link: string;
  omitted: Omission[];
  /** The project from which it was made. */
  project: Project;
}

/** A link to the project as it is on screen. */
export async function makeLink(): Promise<SharedLink & { caveats: string[] }> {
  const state = await settledState();
  const { project } = state;
  const showing = { key: currentKey(state), environment: state.evaluated.name };
  const { link, omitted } = await engine.save(project, { kind: 'link', showing });
  return { link: `${location.origin}${location.pathname}#${link}`, omitted, project, caveats: caveatsOf(state) };
}

export function share(): Promise<void> {
  return attempt('No link was made.', () => copyText(describeLink));
}

async function describeLink(): Promise<Copied> {
  const { link, omitted, caveats } = await makeLink();
  const isLong = link.length > LONG_LINK;
  const details = [...caveats, ...describeSecrets(omitted), ...new Set(omitted.flatMap(describeOther))];
  if (isLong)
    details.push(`It is ${link.length.toLocaleString('en')} characters long, and some chat programs cut such links.`);
  const wantsBundle = isLong || omitted.some(({ kind }) => kind === 'files');
  const actions = [
    { label: 'Review what it carries', run: () => void review() },
    ...(wantsBundle ? [{ label: 'Save a bundle instead', run: () => void download() }] : []),
  ];
  return { text: link, notice: { tone: details.length ? 'info' : 'done', text: 'Link copied.', details, actions } };
}

function review(): Promise<void> {
  return attempt('The review did not open.', async () => (await import('./review/ReviewDialog.tsx')).openReview());
}

/** One sentence for the credentials of each addon, and one for its values that only end in a Secret. */
function describeSecrets(omitted: readonly Omission[]): string[] {
  const secrets = omitted.filter((omission) => omission.kind === 'secret');
  return [...new Set(secrets.map(({ key }) => key))].flatMap((key) =>
    [true, false].flatMap((isCredential) => {
      const own = secrets.filter((secret) => secret.key === key && (secret.secrecy === 'credential') === isCredential);
      const names = [...new Set(own.map(({ field }) => formatPath(field)))];
      if (!names.length) return [];
      const more = names.length > MAX_NAMED ? ` and ${(names.length - MAX_NAMED).toLocaleString('en')} more` : '';
      const what = isCredential ? `Secrets of ${key}` : `Values that ${key} prints into a Secret`;
      return `${what} were left out, and the receiver is asked for them: ${names.slice(0, MAX_NAMED).join(', ')}${more}.`;
    }),
  );
}

function describeOther(omission: Omission): string[] {
  const { key } = omission;
  switch (omission.kind) {
    case 'secret':
      return [];
    case 'unparsed-values':
      return [`The values of ${key} were left out: they are not valid YAML, so secrets in them cannot be found.`];
    case 'files': {
      const reason = omission.holding.length ? `, because ${omission.holding[0]} holds a credential` : '';
      return [`The files of ${key} are not in the link${reason}; the receiver is asked for them.`];
    }
    case 'patch-secrets':
      return [`Secrets in the patches of ${key} were left out, and the receiver is asked for them.`];
    case 'generated':
      return [`The keys that ${key} generates are not in the link; the receiver gets new ones.`];
  }
}
