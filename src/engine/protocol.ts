import type { Files, TextFile } from '../data/files.ts';
import type { Finding } from '../data/finding.ts';
import type { Json, JsonObject } from '../data/json.ts';
import type { Path } from '../data/path.ts';
import type { YamlDialect } from '../data/yaml/values.ts';
import type { Form } from '../fields/field.ts';
import type { Entry, FormatId } from '../formats/addon.ts';
import type { Overview } from '../kube/overview/overview.ts';
import type { AddonEntry, AddonSource, OpenedSource, Workspace } from '../project/project.ts';

/**
 * All that the app asks of the core. It runs in a worker, so arguments and results are plain data.
 * The engine keeps only caches: the files of each source that it has seen, by digest, and the latest results.
 * Methods throw an `InputError` for bad input; a fault of values or templates is a finding instead.
 */
export interface Engine {
  listBuiltins(): BuiltinSummary[];
  /** What dropped or picked files are. Archives are unpacked. `name` is that of the file or folder. */
  inspect(files: Files, name: string): Inspection;
  /** The source for one of the entries that `inspect` found. It is remembered. */
  openSource(files: Files, entry: string, name: string): Promise<OpenedSource>;
  /** Keeps a source's files for good, so that later calls can come without them. */
  remember(source: OpenedSource): void;
  /** A new entry with a free key. A built-in starts from its first preset. */
  createEntry(workspace: Workspace, source: AddonSource): AddonEntry;
  /** The part of the description that needs no form. */
  identify(source: AddonSource): AddonIdentity;
  describe(source: AddonSource): AddonDescription;
  templateText(source: AddonSource, file: string): string;
  /** Overrides text from values files, an inventory or a cluster manifest. */
  importValues(source: AddonSource, files: Files): string;
  /** The charts in a repository's `index.yaml`, by name. `url` is where the bytes came from. */
  readChartIndex(bytes: Uint8Array, url: string): RepositoryChart[];
  /** Opens a fetched chart archive, after comparing it with the digest that the index gave. */
  openChartArchive(bytes: Uint8Array, url: string, digest?: string): Promise<OpenedSource>;
  /** What moving from one version of an addon to another means for these overrides. */
  compareSources(before: AddonSource, after: AddonSource, values: string): SourceChanges;

  /**
   * What an entry prints, part by part, before any upgrade and with nothing read or checked. Undefined when it fails.
   * The next `evaluate` goes on from this render.
   */
  firstText(entry: AddonEntry, kubeVersion: string): string[] | undefined;
  /** One result for each addon, in order. An addon whose result did not change keeps its identity. */
  evaluate(workspace: Workspace): AddonResult[];
  traceLine(workspace: Workspace, key: string, line: number): LineOrigin | undefined;
  /** The lines of the manifests that print the field, or depend on it. */
  linesOf(workspace: Workspace, key: string, field: Path): FieldLines;
  /** The manifests of an entry that need not be in the workspace, to compare with. Undefined when it fails. */
  manifestsOf(entry: AddonEntry, kubeVersion: string): string | undefined;
  /** Whether the addon, rendered for that version, is accepted by it. */
  verdictOn(workspace: Workspace, key: string, kubeVersion: string): VersionVerdict;
  overview(workspace: Workspace, key: string): Overview;

  /** The objects to apply, in order: of one addon, or of all. Throws while a render fails. */
  applyText(workspace: Workspace, key?: string): string;
  exportValues(workspace: Workspace, key: string): TextFile;
  /** The `helm upgrade --install` command, for a chart. */
  installCommand(workspace: Workspace, key: string): string | undefined;
  bundle(workspace: Workspace): { bytes: Uint8Array; secretFiles: string[] };
  /** `fragment` goes behind the `#`. */
  link(workspace: Workspace): { fragment: string; omitted: Omission[] };
  /**
   * The document for lasting storage, without secrets. Opened files are stored beside it, by digest, unless `omitted`
   * names them. Where an addon's values do not parse, its text in `lastParsed` takes their place.
   */
  store(workspace: Workspace, lastParsed?: Record<string, string>): { text: string; omitted: Omission[] };
  restore(saved: Saved): Restored;
}

export interface BuiltinSummary {
  id: string;
  title: string;
  description: string;
  format: FormatId;
  version: string;
}

export type Inspection =
  | { kind: 'addons'; files: Files; entries: (Entry & { format: FormatId })[] }
  | { kind: 'workspace'; restored: Restored }
  /** Nothing but settings: values files, an inventory, a cluster manifest. */
  | { kind: 'values'; files: Files };

export interface AddonIdentity {
  title: string;
  description: string;
  format: FormatId;
  version: string;
  /** `major.minor`, where the addon's own defaults name a version. */
  defaultKubeVersion?: string;
}

export interface AddonDescription extends AddonIdentity {
  dialect: YamlDialect;
  form: Form;
  defaults: JsonObject;
  /** How overrides combine with the defaults. */
  merge: 'deep' | 'top-level';
  /** A JSON Schema of the overrides, for completion and hover in the values editor. */
  editorSchema: JsonObject;
  templates: string[];
  /** What an unset `release` and `namespace` mean; absent where the setting does not apply. */
  defaultRelease?: string;
  defaultNamespace?: string;
}

export interface RepositoryChart {
  name: string;
  description: string;
  deprecated: boolean;
  /** In the index's order, which is newest first. `url` is absolute, and may be `oci://`. */
  versions: { version: string; appVersion: string; url: string; digest?: string }[];
}

export interface SourceChanges {
  /** `before` or `after` is absent for a value that was added or removed. */
  defaults: { field: Path; before?: Json; after?: Json; overridden: boolean }[];
  /** Overrides that the old version knew and the new one does not. */
  obsolete: Path[];
}

export interface AddonResult {
  key: string;
  /** Absent when the render failed; a finding says why. */
  output?: Output;
  findings: Finding[];
  /** The values in effect, as far as they are known. */
  values: JsonObject;
  /** By `formatPath`: fields that `x-when` hides now, fields that have no effect now, and fields found to be secret. */
  hidden: string[];
  ineffective: string[];
  secrets: string[];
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
  /** Its first and last line in `Output.text`. */
  line: number;
  endLine: number;
  /** False for a test hook. */
  applied: boolean;
}

export interface LineOrigin {
  file: string;
  line: number;
  /** Fields that are printed on the line, and fields that decide whether it is there. */
  printed: Path[];
  deciding: Path[];
}

export interface FieldLines {
  printed: number[];
  decided: number[];
}

export interface VersionVerdict {
  verdict: 'accepted' | 'warnings' | 'refused' | 'unchecked';
  /** The first reason. */
  reason?: string;
}

/** What a link or the storage left out. */
export type Omission = { key: string } & (
  | { kind: 'secret'; field: Path }
  | { kind: 'unparsed-values' }
  | { kind: 'files' }
  | { kind: 'generated' }
);

export type Saved =
  { kind: 'link'; link: string } | { kind: 'bundle'; bytes: Uint8Array } | { kind: 'document'; text: string };

export interface Restored {
  workspace: Workspace;
  /** Sentences for the user: a changed addon version, what was left out or made anew. */
  notices: string[];
}
