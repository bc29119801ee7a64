import type { Finding } from '../data/finding.ts';
import { InputError } from '../data/input-error.ts';
import { formatPath } from '../data/path.ts';
import { type PathSet, uniquePaths } from '../data/path-set.ts';
import { concatenate } from '../data/text.ts';
import type { AddonResult, Output } from '../engine/protocol.ts';
import type { AddonEntry, AddonSource } from '../project/project.ts';
import { findSecrets } from '../project/secrets/find.ts';
import type { LoadedAddon } from '../sources/library.ts';
import type { Draft, Rendered } from './draft.ts';
import { failureFinding, unreadableAddon } from './render.ts';
import { previewPieces } from './sections.ts';
import { tracedSecrets } from './traced-secrets.ts';

const INEFFECTIVE = new WeakMap<PathSet, string[]>();

export function toResult(draft: Draft, findings: Finding[]): AddonResult {
  const { entry, loaded, rendered, overrides = {} } = draft;
  const traced = [...(rendered ? tracedSecrets(rendered) : []), ...entry.missingSecrets];
  const secrets = findSecrets({ loaded, overrides, traced, reads: rendered?.reads });
  return {
    key: entry.key,
    output: rendered && toOutput(rendered, draft.target.minor),
    findings,
    values: draft.values,
    hidden: draft.hidden.map(formatPath),
    ineffective: rendered ? ineffectiveFields(loaded, rendered.reads) : [],
    secrets: uniquePaths([...traced.filter((path) => !loaded.fields.harmless.covers(path)), ...secrets]).map(
      formatPath,
    ),
    switches: draft.switches,
  };
}

function ineffectiveFields({ fields }: LoadedAddon, reads: PathSet): string[] {
  const names = INEFFECTIVE.get(reads) ?? fields.paths.filter((path) => !reads.overlaps(path)).map(formatPath);
  INEFFECTIVE.set(reads, names);
  return names;
}

function toOutput(rendered: Rendered, minor: number): Output {
  const pieces = previewPieces(rendered);
  return {
    text: concatenate(pieces),
    pieces,
    objects: rendered.sections.flatMap(({ part, reading, offset }) =>
      reading.manifests.map(({ kind, name, namespace, line, endLine }) => ({
        kind,
        name,
        namespace,
        line: offset + line,
        endLine: offset + endLine,
        applied: part.use === 'manifest',
      })),
    ),
    upgradable: rendered.sections.some(({ reading }) => reading.isUpgradable(minor)),
  };
}

export function failedResult({ key }: AddonEntry, finding: Finding): AddonResult {
  return { key, findings: [finding], values: {}, hidden: [], ineffective: [], secrets: [] };
}

export function loadFailure(error: unknown): Finding {
  return error instanceof InputError && !error.place.file ? unreadableAddon(error) : failureFinding(error);
}

export function absentFiles(source: AddonSource): Finding {
  const absent = { severity: 'error', rule: 'missing-files' } as const;
  if (source.kind === 'builtin') {
    return {
      ...absent,
      message: `There is no built-in addon ${source.id}.`,
      fix: 'Use a newer Addonsmith, or remove it.',
    };
  }
  return {
    ...absent,
    message: `The files of ${source.name} did not come with this workspace.`,
    fix: `${source.url ? `Open them from ${source.url}` : 'Open your own copy of them, or ask for a bundle'}. Your values are kept.`,
  };
}
