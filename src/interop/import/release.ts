import type { SetFlag } from '../../data/layer.ts';
import type { ImageSpec, PatchTarget } from '../../kube/edit/kustomization.ts';
import type { Difference } from '../../project/merge.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';

/** A place in the repository. */
export interface Where {
  file: string;
  line?: number;
}

/** Something that the project does not have, or does not have in place. */
export interface Note extends Where {
  /**
   * `skipped`: releases are, or may be, missing from the project. `incomplete`: an addon lacks a part. `copied`: the
   * project has a copy that does not follow the file. `other`: manifests that are no releases.
   */
  kind: 'skipped' | 'incomplete' | 'copied' | 'other';
  message: string;
}

/** Values, a patch or a version. */
export interface FoundText {
  /** As it takes effect. */
  text: string;
  /** The path or the pointer at which the repository has it, and how it is written there, with its variables. */
  origin?: { name: string; written: string };
  /** Whether it comes from a Secret. */
  isSecret?: boolean;
}

export type FoundLayer =
  | FoundText
  | { flag: SetFlag; assignments: string[] }
  /** The changes that patches made to the earlier layers, where no text in the repository states them as values. */
  | { changes: Difference[] };

/** A published chart, as the project file names it, or the folder of a chart in the repository. */
export type FoundChart = { source: string; chart?: string } | { folder: string };

/** One Helm release, as any of the tools describes it. */
export interface Release {
  where: Where;
  /** What notes call it, such as `HelmRelease web`. */
  title: string;
  /** The name from which the addon's key is made. */
  name: string;
  release: string;
  namespace: string;
  /** Absent where the tool does not tell clusters apart. */
  cluster?: { id: string; name: string };
  chart: FoundChart;
  version?: FoundText;
  values: FoundLayer[];
  /** The variables that its values use. */
  variables?: Record<string, string>;
  /** `isFile` is set where the tool hands kustomize a file, whose end kustomize does not trim. */
  patches?: (FoundText & { target?: PatchTarget; isFile?: boolean })[];
  images?: ImageSpec[];
  apiVersions?: string[];
  /** Values that come from a Secret, and values that are known to be missing, as `--set` names them. */
  secrets?: string[];
  leftOut?: string[];
  isOff?: boolean;
}

/** Why one release cannot be imported. It becomes a note, and the import goes on. */
export class Unresolved extends Error {}

/** The source of a chart in a repository or a registry. Throws `Unresolved`. */
export function publishedChart(address: string, chart?: string): FoundChart {
  if (/[$\s]|\{\{/.test(address + (chart ?? ''))) throw new Unresolved("its chart's address holds an unknown variable");
  const plain = withoutCredentials(address);
  if (plain.startsWith('oci://')) return { source: [plain.replace(/\/+$/, ''), chart].filter(Boolean).join('/') };
  if (/^https?:\/\/./i.test(plain)) return { source: plain, ...(chart && { chart }) };
  throw new Unresolved(`its chart comes from ${plain || 'no address'}, which is not http://, https:// or oci://`);
}
