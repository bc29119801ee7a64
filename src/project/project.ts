import type { Files } from '../data/files.ts';
import type { Path } from '../data/path.ts';
import type { AddonSettings } from '../formats/addon.ts';

/** The user's document: facts only, never changed in place. Everything else is derived from it. */
export interface Workspace {
  /** `major.minor`, or `major.minor.patch`. */
  readonly kubeVersion: string;
  readonly addons: readonly AddonEntry[];
}

export interface AddonEntry {
  /** Unique in the workspace, and safe as a folder name. */
  readonly key: string;
  readonly source: AddonSource;
  /** The addon's version when the overrides were written. */
  readonly version: string;
  /** The overrides as YAML text, exactly as typed. It may not parse. */
  readonly values: string;
  readonly settings: AddonSettings;
  /** Secrets that a link or the storage left out. The user is asked for each until it has a value. */
  readonly missingSecrets: readonly Path[];
}

export type AddonSource = { readonly kind: 'builtin'; readonly id: string } | OpenedSource;

export interface OpenedSource {
  readonly kind: 'files';
  readonly name: string;
  /** See `Entry.path`. */
  readonly entry: string;
  /** SHA-256 over the files' paths and bytes, in hex. */
  readonly digest: string;
  /** The archive's address, where it came from one. */
  readonly url?: string;
  /** Absent when a link could not carry them, and in messages to an engine that already has them. */
  readonly files?: Files;
}
