import type { Finding } from '../data/finding.ts';
import type { JsonObject } from '../data/json.ts';
import { formatPath } from '../data/path.ts';
import { type PathSet, uniquePaths } from '../data/path-set.ts';
import { concatenate } from '../data/text.ts';
import { hookOf, isCreatedBy } from '../kube/hooks.ts';
import { findSecrets } from '../project/secrets/find.ts';
import type { LoadedAddon } from '../sources/library.ts';
import type { Run } from './run.ts';
import { previewPieces, type Section } from './sections.ts';
import { tracedSecrets } from './traced-secrets.ts';

/** What the pipeline says of one installation, as plain data. */
export interface AddonResult {
  key: string;
  /** Absent when the render failed; a finding says why. */
  output?: Output;
  findings: Finding[];
  /** The values in effect, as far as they are known. */
  values: JsonObject;
  /** By `formatPath`: fields that `x-when` hides now, fields that have no effect now, and fields to show masked. */
  hidden: string[];
  ineffective: string[];
  secrets: string[];
  /** By `formatPath`: the values that are a credential or hold one. Lasting storage leaves these out, and no others. */
  credentials: string[];
  switches?: readonly { file: string; on: boolean }[];
}

export interface Output {
  /** Every part, as the preview shows it. */
  text: string;
  /** The same text in whole lines, part by part. An edit leaves most of them as they are. */
  pieces: readonly string[];
  objects: OutputObject[];
  /** Whether upgrades change, or would change, the output. */
  upgradable: boolean;
}

export interface OutputObject {
  kind: string;
  name: string;
  namespace?: string;
  /** The template that prints it. */
  file: string;
  /** Its first and last line in `Output.text`. */
  line: number;
  endLine: number;
  /** False for a hook that an install does not run. */
  applied: boolean;
}

const INEFFECTIVE = new WeakMap<PathSet, string[]>();

export function toResult(run: Run, findings: Finding[]): AddonResult {
  const { installation, loaded, sections, reads, overrides = {} } = run;
  const found = findSecrets({ installation, loaded, traces: tracedSecrets(sections), reads }, overrides);
  const credentials = found.filter(({ secrecy }) => secrecy === 'credential');
  const hiddenWhole = found.filter(({ secrecy, spans }) => secrecy !== 'setting' && !spans);
  const asked = [...installation.secrets, ...installation.leftOut.map(({ path }) => path)];
  return {
    key: installation.key,
    output: run.rendering && toOutput(sections, run.target.minor),
    findings,
    values: run.values,
    hidden: run.hidden.map(formatPath),
    ineffective: reads ? ineffectiveFields(loaded, reads) : [],
    secrets: uniquePaths([...asked, ...hiddenWhole.map(({ path }) => path)]).map(formatPath),
    credentials: uniquePaths(credentials.map(({ path }) => path)).map(formatPath),
    switches: run.switches,
  };
}

function ineffectiveFields({ fields }: LoadedAddon, reads: PathSet): string[] {
  const names = INEFFECTIVE.get(reads) ?? fields.paths.filter((path) => !reads.overlaps(path)).map(formatPath);
  INEFFECTIVE.set(reads, names);
  return names;
}

function toOutput(sections: readonly Section[], minor: number): Output {
  const pieces = previewPieces(sections);
  return {
    text: concatenate(pieces),
    pieces,
    objects: sections.flatMap(({ part, parsed, offset }) =>
      parsed.manifests.map((manifest) => ({
        kind: manifest.kind,
        name: manifest.name,
        namespace: manifest.namespace,
        file: part.file,
        line: offset + manifest.line,
        endLine: offset + manifest.endLine,
        applied: part.use === 'manifest' && isCreatedBy('install', hookOf(manifest)),
      })),
    ),
    upgradable: sections.some(({ parsed }) => parsed.isUpgradable(minor)),
  };
}

export function failedResult(key: string, finding: Finding): AddonResult {
  return { key, findings: [finding], values: {}, hidden: [], ineffective: [], secrets: [], credentials: [] };
}
