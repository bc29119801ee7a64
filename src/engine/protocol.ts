import type { Files } from '../data/files.ts';
import type { Finding } from '../data/finding.ts';
import type { JsonObject } from '../data/json.ts';
import type { Layer } from '../data/layer.ts';
import type { Path } from '../data/path.ts';
import type { Wait } from '../fields/infer/waits.ts';
import type { Bundle } from '../interop/bundle/bundle.ts';
import type { ExportedText } from '../interop/bundle/hand-back.ts';
import type { ExportRequest, ExportZip, GitQuestion } from '../interop/export/request.ts';
import type { Imported } from '../interop/import/import.ts';
import type { DraftPatch } from '../kube/edit/smallest-patch.ts';
import type { Overview } from '../kube/overview/overview.ts';
import type { Inference } from '../pipeline/inference.ts';
import type { VersionVerdict } from '../pipeline/judge.ts';
import type { FieldLines, LineOrigin } from '../pipeline/origins.ts';
import type { AddonResult } from '../pipeline/result.ts';
import type { Project } from '../project/project.ts';
import type { Environment, Installation } from '../project/resolve.ts';
import type { Omission, Restored, Saved, SaveRequest } from '../project/saved/saved.ts';
import type { SourceChanges } from '../sources/compare.ts';
import type { AddonDescription, AddonIdentity } from '../sources/describe.ts';
import type { Contents } from '../sources/open.ts';
import type { SortedFiles } from '../sources/picked.ts';
import type { OpenedSource, Source, SourceFiles } from '../sources/source.ts';
import type { ChangesEngine } from './changes/protocol.ts';

/**
 * All that the page asks of the core. It runs in a worker, so arguments and results are plain data. The engine keeps
 * only caches: the files of each source that it was given, and the pipelines of the environments that it evaluated.
 * Methods throw an `InputError` for bad input; a fault of values or templates is a finding instead.
 */
export interface Engine extends SourcesEngine, EvaluationEngine, ChangesEngine, ExportEngine {}

/** Opens addons, and describes them and their values. */
interface SourcesEngine {
  /** What dropped or picked files are. Archives are unpacked. `name` is that of the file or folder. */
  inspect(files: Files, name: string): Inspection;
  /** Tells files that were picked side by side apart: addons, each to be inspected by itself, and the rest. */
  sortFiles(files: Files): SortedFiles;
  /** The source for one of the entries that `inspect` found. Its files are kept, as by `provide`. */
  openSource(files: Files, entry: string, name: string): Promise<SourceFiles<OpenedSource>>;
  /** A project of the Flux, Argo CD or helmfile releases among the files. It has copies of their values. */
  importReleases(files: Files, kubeVersion: string): Promise<Imported>;
  /** Gives the engine a source's files, which it keeps. Without them, an addon has a `missing-files` finding. */
  provide(provided: SourceFiles): void;
  /** Whether opened files are the addon that a link or a stored project waits for, as an archive or as a folder. */
  isSameAddon(wanted: OpenedSource, offered: OpenedSource): boolean;
  identify(source: Source): AddonIdentity;
  describe(source: Source): AddonDescription;
  /** It takes up to seconds for a large chart. `others` are the project's other addons, for their CRDs. */
  infer(source: Source, others: readonly Source[], kubeVersion: string): Inference;
  /** For each of these ineffective fields, the changes to other values that would give it an effect. */
  waitsOf(installation: Installation, fields: readonly string[]): Map<string, Wait[]>;
  templateText(source: Source, file: string): string;
  /** What layers set, without the defaults. The page needs it for `--set` arguments, which only their tool reads. */
  readOverrides(source: Source, layers: readonly Layer[]): JsonObject;
  /** One values text from values files, an inventory or a cluster manifest. */
  importValues(source: Source, files: Files): string;
  /** What moving an installation to another version of its addon means for its overrides. */
  compareSources(installation: Installation, after: Source): SourceChanges;
}

/** Runs the pipelines, and answers questions about their output. */
interface EvaluationEngine {
  /**
   * What an installation prints, part by part, before any upgrade and with nothing read or checked. Undefined when it
   * fails or has patches. The next `evaluate` goes on from this render.
   */
  firstText(installation: Installation): string[] | undefined;
  /** One result for each installation, in order. A result that did not change keeps its identity. */
  evaluate(environment: Environment): AddonResult[];
  /** For each installation, in order: the settings that do nothing, or something else. Too slow for a keystroke. */
  review(environment: Environment): Finding[][];
  traceLine(environment: Environment, key: string, line: number): LineOrigin | undefined;
  /** The smallest patch that sets what a line shows. Undefined for a line that shows no value. */
  draftPatch(environment: Environment, key: string, line: number): DraftPatch | undefined;
  /** The names that an entry of `images` can replace: those of the containers' images once the patches are applied. */
  imageNames(environment: Environment, key: string): string[];
  /** The lines of the manifests that print the field, or depend on it. */
  linesOf(environment: Environment, key: string, field: Path): FieldLines;
  /** The manifests of an installation that need not be in the project, to compare with. Undefined when it fails. */
  manifestsOf(installation: Installation): string | undefined;
  /** Whether the addon, rendered for that version, is accepted by it. */
  verdictOn(environment: Environment, key: string, kubeVersion: string): VersionVerdict;
  /** The overview of the addon's last successful render. Throws if there has been none. */
  overview(environment: Environment, key: string): Overview;
}

/** Turns a project into what the user takes away or stores, and reads that back. */
interface ExportEngine {
  /** A text to copy or to save. Throws while a render that it needs fails. */
  exportText(environment: Environment, request: TextRequest): ExportedText;
  /** A zip of the project's folder and the manifests of one environment. */
  bundle(project: Project, environment?: string): Bundle;
  /** A zip of all environments for a deploying tool, or the question that must be answered first. */
  exportFor(project: Project, request: ExportRequest): Promise<ExportZip | GitQuestion>;
  /** The project as a link, a stored document or a folder. No render has to succeed for it. */
  save<R extends SaveRequest>(
    project: Project,
    request: R,
  ): Extract<Saved, { kind: R['kind'] }> & { omitted: Omission[] };
  restore(saved: Saved): Restored;
}

export type Inspection = Contents | { kind: 'project'; restored: Restored };

export type TextRequest =
  /** What an install creates, in order: of one addon, or of all. */
  | { kind: 'manifests'; key?: string }
  /** The overrides as the addon's own tool takes them. */
  | { kind: 'values'; key: string }
  /** The `helm upgrade --install` command of a chart. */
  | { kind: 'command'; key: string };
