import type { Json } from './json.ts';
import type { Path } from './path.ts';

/** `error`: the API server refuses it, or the addon cannot work. */
export type Severity = 'error' | 'warning' | 'info';

/** One of an addon's patches or images, by its index in that list, or its mirror, whose index is 0. */
export interface PatchStep {
  readonly key: 'patches' | 'images' | 'imageMirror';
  readonly index: number;
}

export interface PatchPlace extends PatchStep {
  /** In the text of a patch. Absent where the entry itself is meant, such as its `target`. */
  readonly line?: number | undefined;
}

/** Sets a value, names an API version that the cluster has, or lets the addons see each other's CRDs. */
export type Cure = { path: Path; value: Json } | { api: string } | { shareCrds: true };

/** One problem, as plain data. Lines count from 1. */
export interface Finding {
  severity: Severity;
  /** A kebab-case id that programs may rely on. */
  rule: string;
  message: string;
  fix: string;
  /** The value that causes or fixes it. */
  field?: Path;
  /** The fault lies in the last key of `field`, not in its value. */
  inKey?: true;
  /** The setting of the installation that causes it, where no value does. */
  setting?: 'namespace' | 'release' | 'helm';
  /** A value for `field` that fixes it, offered as one click. */
  suggestion?: Json;
  /** Changes elsewhere that together fix it, offered as one click. */
  cure?: readonly Cure[];
  /** The line in the addon's manifests. */
  outputLine?: number;
  /** The name of the layer that sets `field`, or that cannot be read. */
  layer?: string;
  /** The line in that layer's text. */
  valuesLine?: number;
  /** The patch or the entry of `images` that causes it. */
  patch?: PatchPlace;
  /** The place in the addon's own files. */
  template?: { file: string; line: number; column?: number };
}
