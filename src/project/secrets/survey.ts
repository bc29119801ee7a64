import type { JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import type { PathSet } from '../../data/path-set.ts';
import type { LoadedAddon } from '../../sources/library.ts';
import type { Installation } from '../resolve.ts';

/** What is known of one installation, for the search for secrets. No render has to succeed for it. */
export interface Survey {
  installation: Installation;
  /** Absent when the addon's files are; then only names and contents tell. */
  loaded: LoadedAddon | undefined;
  /** Of the present render or, while that fails, of the last one that succeeded. */
  traces: readonly SecretTrace[];
  /** The credentials that patches wrote into the objects of that render. */
  patchedCredentials?: readonly string[];
  /** The overrides of that render, which may since have changed. */
  tracedValues?: JsonObject;
  /** What the render looked at. Absent when it failed. */
  reads: PathSet | undefined;
  usesSeed: boolean;
}

/** What one template printed, as far as Secrets are concerned. */
export interface SecretTrace {
  /** The values that are printed into the data of a Secret. */
  paths: readonly Path[];
  /** That data, decoded. */
  entries: readonly { key: string; text: string }[];
  /** Whether the text is printed as the name of an object, or in a reference to one. */
  printsName(name: string): boolean;
}
