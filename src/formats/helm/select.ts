import type { TextFile } from '../../data/files.ts';
import { TemplateError } from '../../template/errors.ts';
import { concatTraced, sliceTraced, untraced } from '../../template/trace.ts';
import type { AddonSettings, Part } from '../addon.ts';
import { compileGlob } from './chart/glob.ts';
import { profileOf } from './profile.ts';
import { trimmedPart } from './render/documents.ts';
import { readHead } from './render/head.ts';

/** The options of `helm template` that choose among a chart's documents. */
export interface Selection {
  /** Patterns for paths within the chart, such as `templates/*.yaml`. */
  showOnly?: string[];
  includeCrds?: boolean;
  noHooks?: boolean;
  skipTests?: boolean;
}

const START = '---\n';

/** The parts of a chart's rendering that Helm prints with these options. Throws a `TemplateError` as Helm fails. */
export function selectParts(
  parts: readonly Part[],
  selection: Selection,
  templates: readonly TextFile[],
  { helm }: AddonSettings,
): Part[] {
  const { showOnly, includeCrds, noHooks, skipTests } = selection;
  const kept = parts.filter((part) => {
    const events = noHooks || skipTests ? hookEvents(part) : undefined;
    return !events || !(noHooks || events.some((event) => event.startsWith('test')));
  });
  const all = includeCrds ? withPrintedCrds(kept, templates) : kept;
  if (!showOnly) return all;
  // Helm splits its whole output into documents again, and then ends each with a line break.
  const untrimmed = profileOf(helm).keepsTrailingSpace
    ? all.findLast(({ file, printed }) => printed && file)
    : undefined;
  return showOnly
    .flatMap((pattern) => partsMatching(all, pattern))
    .map((part) => {
      // Helm looks for the comment that names the source. Of a file in `crds/`, only the first document has one.
      const end = part.text.indexOf('\n---');
      if (end >= 0) return trimmedPart(part, end);
      return part === untrimmed
        ? { ...part, ...concatTraced(part, untraced('\n')), parsed: undefined }
        : trimmedPart(part);
    });
}

function hookEvents(part: Part): readonly string[] | undefined {
  return part.printed && part.file ? readHead(part.file, sliceTraced(part, START.length)).events : undefined;
}

function isCrdFile({ printed, use }: Part): boolean {
  return !printed && use === 'manifest';
}

/** Helm puts a line end behind each file, and then trims the end of all that comes before the hooks. */
function withPrintedCrds(parts: readonly Part[], templates: readonly TextFile[]): Part[] {
  const last = parts.findLast(isCrdFile);
  // The part without a file is the empty line that stands for no manifests.
  const emptyLine = last && parts.find(({ file }) => !file);
  return parts.flatMap((part) => {
    if (!isCrdFile(part)) return part === emptyLine ? [] : part;
    if (part === last && emptyLine) return trimmedPart(part);
    const hadLineEnd = templates.find(({ name }) => name === part.file)?.text.endsWith('\n');
    return { ...part, ...concatTraced(part, untraced(hadLineEnd ? '\n' : '')), printed: true };
  });
}

function partsMatching(parts: readonly Part[], pattern: string): Part[] {
  const matches = compileGlob(pattern, 'path');
  const found = parts.filter(({ file, printed }) => printed && file && matches?.(file.slice(file.indexOf('/') + 1)));
  if (!found.length) {
    throw Object.assign(new TemplateError('failed', `could not find template ${pattern} in chart`), {
      fix: 'Give --show-only the path of a template that prints something with these values.',
    });
  }
  return found;
}
