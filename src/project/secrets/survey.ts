import type { Path } from '../../data/path.ts';
import type { PathSet } from '../../data/path-set.ts';
import type { LoadedAddon } from '../../sources/library.ts';
import type { Installation } from '../resolve.ts';

/** What is known of one installation, for the search for secrets. No render has to succeed for it. */
export interface Survey {
  installation: Installation;
  /** Absent when the addon's files are; then only names and contents tell. */
  loaded: LoadedAddon | undefined;
  /** Values that were found in a Secret's data, now or earlier. */
  traced: readonly Path[];
  /** What the render looked at. Absent when it failed. */
  reads: PathSet | undefined;
  usesSeed: boolean;
}
