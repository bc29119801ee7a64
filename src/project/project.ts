import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { SetFlag } from '../data/layer.ts';
import type { AddonSettings, HelmVersion } from '../formats/addon.ts';
import type { ImageSpec, PatchTarget } from '../kube/edit/kustomization.ts';
import type { OpenedSource } from '../sources/source.ts';

export const PROJECT_FILE = 'addonsmith.yaml';
/** Beside the project file, and ignored by git: the credentials and the seed. */
export const SECRETS_FILE = 'addonsmith.secrets.yaml';
/** The version of the project file's shape. A change to the shape raises it, and the old ones are migrated. */
export const PROJECT_FORMAT = 2;

/**
 * The user's document: a folder with `addonsmith.yaml` and values files, in memory. It holds facts only, and is never
 * changed in place. Credentials stand in its files as they were typed; they are taken out when it is saved or shared.
 */
export interface Project {
  readonly spec: ProjectSpec;
  /**
   * The texts that the spec names, by their paths, exactly as typed. They may not parse. Where the project came from a
   * folder, the text of `addonsmith.yaml` is among them, so that its comments survive; `spec` says what it now holds.
   */
  readonly files: ReadonlyMap<string, string>;
  /** What each `source: ./path` of the spec stands for, by that text. The files themselves are kept elsewhere. */
  readonly sources: ReadonlyMap<string, OpenedSource>;
  /** 32 secret random bytes in hex, from which all generated keys and passwords come. */
  readonly seed: string;
}

/** What `addonsmith.yaml` says, key for key. */
export interface ProjectSpec {
  readonly format: typeof PROJECT_FORMAT;
  /** `major.minor`, or `major.minor.patch`. */
  readonly kubeVersion: string;
  readonly helm?: HelmVersion;
  /** Whether each chart's `.Capabilities` has the CRDs of the other addons. True if absent. */
  readonly shareCrds?: boolean;
  /** A registry, with or without a path, that takes the place of every image's own. */
  readonly imageMirror?: string;
  /** By key, which is safe as a folder name. */
  readonly addons: Readonly<Record<string, AddonSpec>>;
  readonly environments?: Readonly<Record<string, EnvironmentSpec>>;
}

export interface EnvironmentSpec {
  readonly kubeVersion?: string;
  /** Takes the place of the project's. An empty one means none. */
  readonly imageMirror?: string;
  /** What differs from the shared addons. Values, patches, images, marks and ignored rules are added; other keys replace. */
  readonly addons?: Readonly<Record<string, Partial<AddonSpec>>>;
}

export interface AddonSpec extends Readonly<Omit<AddonSettings, 'helm'>> {
  /** A built-in's id, `./path`, `catalog:ID`, `oci://…`, or the address of an archive or a chart repository. */
  readonly source: string;
  /** The chart's name in a repository. */
  readonly chart?: string;
  /** Which chart, role or template is meant, where `./path` offers several. */
  readonly entry?: string;
  /**
   * For a published chart, the version to fetch, or a `Pointer` to it. For any other addon, its version when the values
   * were written. `Installation.version` is never a pointer.
   */
  readonly version?: string;
  readonly digest?: string;
  readonly enabled?: boolean;
  /** Later ones win. */
  readonly values?: readonly LayerSpec[];
  /** Variables that are replaced in the values files, as Flux replaces `${NAME}`. */
  readonly substitute?: Readonly<Record<string, string>>;
  readonly patches?: readonly PatchSpec[];
  /** As in kustomize. They come after all patches. */
  readonly images?: readonly ImageSpec[];
  /** Values that the user marked as credentials, as `--set` names them. */
  readonly secrets?: readonly string[];
  /** Values that are no credentials, whatever they look like. */
  readonly notSecrets?: readonly string[];
  /** Values that were taken out when the project was saved or shared. The user is asked for each that has no value. */
  readonly leftOut?: readonly string[];
  /** Rules whose findings are not reported. */
  readonly ignore?: readonly string[];
}

/** The path of a values file, a `Pointer` to values, or the arguments of one flag, such as `{set: [replicas=3]}`. */
export type LayerSpec = string | { readonly [flag in SetFlag]?: readonly string[] };

/** As in kustomize: the text of a patch or the path of its file, and the objects that it is for. */
export type PatchSpec = ({ readonly patch: string } | { readonly path: string }) & { readonly target?: PatchTarget };

export function newSeed(): string {
  return bytesToHex(randomBytes(32));
}

export function newProject(kubeVersion: string): Project {
  const spec = { format: PROJECT_FORMAT, kubeVersion, addons: {} } as const;
  return { spec, files: new Map(), sources: new Map(), seed: newSeed() };
}

/** A project that a user starts in the app. It follows Helm 4, where a document that names no version follows Helm 3. */
export function startProject(kubeVersion: string): Project {
  const { spec, ...project } = newProject(kubeVersion);
  return { ...project, spec: { format: spec.format, kubeVersion, helm: 4, addons: spec.addons } };
}
