import type { Library } from '../../sources/library.ts';
import { namedSources } from '../file/paths.ts';
import type { Project } from '../project.ts';
import { type Redacted, redactProject, sourceHoldsSecret } from '../secrets/redact.ts';
import type { Survey } from '../secrets/survey.ts';
import { toDocument } from '../serialize.ts';
import { encodeLink } from './link.ts';
import type { Omission, Showing } from './saved.ts';

export function makeLink(
  project: Project,
  surveys: readonly Survey[],
  library: Library,
  showing?: Showing,
): { link: string; omitted: Omission[] } {
  const redacted = redactProject(project, surveys);
  const opened = surveys.flatMap(({ installation: { key, source }, loaded }) =>
    source.kind === 'files' ? [{ key, files: sourceHoldsSecret(loaded) ? undefined : library.filesOf(source) }] : [],
  );
  const { fragment, carried } = encodeLink(
    { ...redactedDocument(redacted), showing },
    opened.flatMap(({ files }) => files ?? []),
  );
  const lacking = new Set(opened.filter(({ files }) => !files || !carried.includes(files)).map(({ key }) => key));
  return {
    link: fragment,
    omitted: [...redacted.omitted, ...[...lacking].map((key): Omission => ({ key, kind: 'files' }))],
  };
}

export function makeStored(
  project: Project,
  surveys: readonly Survey[],
  lastParsed?: ReadonlyMap<string, string>,
): { text: string; omitted: Omission[] } {
  const redacted = redactProject(project, surveys, lastParsed);
  const holding = new Set(
    surveys.filter(({ loaded }) => sourceHoldsSecret(loaded)).map(({ installation }) => installation.key),
  );
  return {
    text: JSON.stringify(redactedDocument(redacted)),
    omitted: [...redacted.omitted, ...[...holding].map((key): Omission => ({ key, kind: 'files' }))],
  };
}

function redactedDocument({ project, omitted }: Redacted): object {
  const named = new Set(namedSources(project.spec).map(({ path }) => path));
  const sources = new Map([...project.sources].filter(([path]) => named.has(path)));
  const others = omitted.filter(({ kind }) => kind === 'unparsed-values' || kind === 'generated');
  return {
    ...toDocument({ ...project, sources }),
    ...(others.length ? { omitted: others.map(({ key, kind }) => [key, kind]) } : {}),
  };
}
