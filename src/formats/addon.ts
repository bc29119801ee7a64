import type { Cluster } from '../data/cluster.ts';
import type { Files, TextFile } from '../data/files.ts';
import type { Finding } from '../data/finding.ts';
import type { JsonObject } from '../data/json.ts';
import type { Layer } from '../data/layer.ts';
import type { Path } from '../data/path.ts';
import type { ParsedDocument } from '../data/yaml/tree.ts';
import type { YamlDialect } from '../data/yaml/values.ts';
import type { Budget } from '../template/budget.ts';
import type { TracedText } from '../template/trace.ts';
import type { Use } from '../template/use.ts';
import type { Traits } from './traits.ts';

export type FormatId = 'helm' | 'ansible' | 'kops' | 'manifests';

/** One of the things that a folder offers: a role of a Kubespray checkout, a chart of a repository. */
export interface Entry {
  /** A folder or a single template within the files; empty for the root. */
  path: string;
  title: string;
  /** Whether it is a single template that may include any of the files beside it. */
  includesNeighbours?: true;
}

/** Turns files into addons for one tool. */
export interface Format {
  /** What the files offer in this format; empty when they are something else. Quick, and never throws. */
  entries(files: Files): Entry[];
  /** The files that an entry needs, under their same paths, so that the rest of a checkout is not kept. */
  select(files: Files, entry: string): Files;
  /** `name` is what the user opened, for an addon that has no name of its own. Throws an `InputError`. */
  load(files: Files, entry: string, name: string): Addon;
}

export interface Addon {
  readonly format: FormatId;
  readonly traits: Traits;
  readonly dialect: YamlDialect;
  readonly name: string;
  /** The addon's own version; empty when it has none. */
  readonly version: string;
  readonly description: string;
  /** Whether its authors have given it up. */
  readonly deprecated?: boolean;
  /** The addresses that the addon gives for its project, and the version of the software that it installs. */
  readonly upstream?: { addresses: readonly string[]; version: string };
  /** What an unset `release` means; absent for a tool that has no releases. */
  readonly defaultRelease?: string;
  /** What an unset `namespace` means; absent where the addon does not take that setting. */
  readonly defaultNamespace?: string;
  /** Whether it is a whole chart, which `helm install` takes. */
  readonly isChart?: boolean;
  /** `values.schema.json`, or what the format knows in its place (`argument_specs`, the kOps cluster spec). */
  readonly schema: JsonObject | undefined;
  /** The defaults that a form should offer, as written: expressions in them are not evaluated. */
  readonly defaults: JsonObject;
  /** The texts that the defaults come from, for the help in their comments. `prefix` places a subchart's. */
  readonly defaultsTexts: readonly { prefix: Path; text: string }[];
  /** Values that the templates name and the defaults lack. */
  readonly undeclared: readonly UndeclaredValue[];
  /** Every file that a trace or an error can name. */
  readonly templates: readonly TextFile[];
  /** The value that `kubeVersionOf` reads, for a tool that has one. */
  readonly kubeVersionField?: Path;
  /** The version that the addon's own defaults name, such as that of a Kubespray checkout. */
  readonly defaultKubeVersion?: string;

  /**
   * Throws a `TemplateError` where the tool fails, and an `InputError` for unreadable values.
   * It may reuse work of earlier calls, but the result equals that of a freshly loaded addon. A part that did not
   * change keeps its identity where that is cheap, so that later stages can skip it.
   */
  render(input: RenderInput): Rendering;
  /**
   * A `render` with caches of its own, for a format that has caches. Two environments that shared one would each undo
   * what the other can reuse.
   */
  createRenderer?(): Addon['render'];
  /** All that the templates may do with the values, in a format that can tell without a render. It takes a while. */
  findUses?(): Use[];
  /** A digest that is the same for the addon's folder and for a package of it, in a format whose packages differ. */
  fingerprint?(): string;
  /** What the layers set, merged as the tool merges them and without the defaults. Throws an `InputError`. */
  readOverrides(layers: readonly Layer[], settings?: AddonSettings): JsonObject;
  /** `Rendering.switches` without a render, so that the user can switch off a template that fails. */
  switches?(input: RenderInput): Rendering['switches'];
  /** The Kubernetes version that the values name (`kube_version`, `kubernetesVersion`), as written. */
  kubeVersionOf(layers: readonly Layer[]): string | undefined;
  /**
   * One values text for importing or exporting all the input: values files, an inventory, a cluster manifest, `--set`.
   * It is never what a render starts from, because a text cannot keep every type that `--set` gives.
   * A single plain values file comes back byte for byte. Throws an `InputError`.
   */
  combineValues(layers: readonly Layer[], settings?: AddonSettings): string;
  /** The overrides as the addon's own tool takes them, so that it prints the same manifests. */
  exportValues(input: RenderInput): TextFile;
}

export interface UndeclaredValue {
  path: Path;
  /** True when no render can succeed without it. */
  required: boolean;
  /** What its use in the templates suggests. */
  type?: 'string' | 'boolean' | 'number' | 'array' | 'object';
  help?: string;
  secret?: boolean;
}

/** The major versions of Helm that can be followed. */
export type HelmVersion = 3 | 4;

/** What the user chooses beside values. */
export interface AddonSettings {
  release?: string;
  namespace?: string;
  /** Extra API versions for Helm's `.Capabilities`. */
  apiVersions?: string[];
  /** Templates of a role that the user switched on or off, by file. */
  templates?: Record<string, boolean>;
  /** Rewrite what the target version has removed. Applied after the render, so formats ignore it. */
  upgrade?: boolean;
  /** The major version of Helm to follow. It is 3 if absent. */
  helm?: HelmVersion;
}

export interface RenderInput {
  /** Later ones win. */
  layers: readonly Layer[];
  settings: AddonSettings;
  /** `major.minor.patch`. Also the value of `kube_version` or `kubernetesVersion` unless the layers set that. */
  kubeVersion: string;
  /** 32 secret random bytes. Random functions draw from them, so that one seed always gives one result. */
  seed: Uint8Array;
  /** Where a dump shows the cluster, a chart renders as an upgrade and its `lookup` finds objects. */
  cluster?: Cluster;
  /** For renders that share one. Otherwise each has its own. */
  budget?: Budget;
  /** Allows a `provisional` rendering. */
  hasty?: boolean;
}

export interface Rendering {
  /** The printed parts, joined, are the tool's output byte for byte. A part is whole lines and whole documents. */
  parts: readonly Part[];
  /** The namespace for objects that name none. */
  namespace: string;
  /** The values that the templates saw: defaults and overrides combined, expressions evaluated where they can be. */
  values: JsonObject;
  /** Every value that this render looked at. A change to a value that overlaps none of them changes nothing. */
  reads(): readonly Path[];
  /** What the user should know: a call of `lookup`, a number printed as `3e+06`, a generated key. */
  notes: readonly Finding[];
  /** The API versions that templates looked for, but for those that the tool always reports. See also `EVERY_API`. */
  askedApis?: readonly string[];
  /** Whether the output holds anything that was drawn from the seed. */
  usesSeed: boolean;
  /** The tool would have read more of the output, and might have refused it. Only its text may be shown, for now. */
  provisional?: boolean;
  /** For a role: each template, and whether it is rendered now. */
  switches?: readonly { file: string; on: boolean }[];
}

export interface Part extends TracedText {
  /** The template, as `Addon.templates` names it. */
  readonly file: string;
  /** False for what the tool keeps off its output: a chart's `crds/` and notes, a role's other files. */
  readonly printed: boolean;
  /** `manifest` is applied to the cluster, a `test` hook is checked but not applied, `text` is only shown. */
  readonly use: 'manifest' | 'test' | 'text';
  /** The text behind its `---` line, where the format had to parse that anyway. */
  readonly parsed?: ParsedDocument;
}
