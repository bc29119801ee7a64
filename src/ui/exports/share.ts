import { formatPath } from '../../data/path.ts';
import type { Omission } from '../../project/saved/saved.ts';
import { attempt } from '../state/notices.ts';
import { currentKey } from '../state/selectors.ts';
import { engine } from '../worker/engines.ts';
import { caveatsOf } from './caveats.ts';
import { settledState } from './current.ts';
import { copyText } from './deliver.tsx';
import { download } from './download.tsx';

/** Chat programs and mail clients start to cut links at about this length. */
const LONG_LINK = 4000;

export function share(): Promise<void> {
  return attempt('No link was made.', async () => {
    const state = await settledState();
    const showing = { key: currentKey(state), environment: state.evaluated.name };
    const { link: fragment, omitted } = await engine.save(state.project, { kind: 'link', showing });
    const link = `${location.origin}${location.pathname}#${fragment}`;
    const long = link.length > LONG_LINK;
    const details = [...caveatsOf(state), ...omitted.map(describeOmission)];
    for (const { key, source } of state.evaluated.installations) {
      const carried = source.kind === 'files' && !omitted.some((left) => left.key === key && left.kind === 'files');
      if (carried)
        details.push(`The link carries the files of ${key} as they are, with any secret in their own defaults.`);
    }
    if (long)
      details.push(`It is ${link.length.toLocaleString('en')} characters long, and some chat programs cut such links.`);
    const wantsBundle = long || omitted.some(({ kind }) => kind === 'files');
    await copyText(link, {
      tone: details.length ? 'info' : 'done',
      text: 'Link copied.',
      details,
      actions: wantsBundle ? [{ label: 'Save a bundle instead', run: () => void download() }] : [],
    });
  });
}

function describeOmission(omission: Omission): string {
  switch (omission.kind) {
    case 'secret':
      return `The secret ${formatPath(omission.field)} of ${omission.key} was left out; the receiver is asked for it.`;
    case 'unparsed-values':
      return `The values of ${omission.key} were left out: they are not valid YAML, so secrets in them cannot be found.`;
    case 'files':
      return `The files of ${omission.key} are not in the link; the receiver is asked for them.`;
    case 'generated':
      return `The keys that ${omission.key} generates are not in the link; the receiver gets new ones.`;
  }
}
