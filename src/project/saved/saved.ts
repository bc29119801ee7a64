import type { Files } from '../../data/files.ts';
import type { Path } from '../../data/path.ts';
import type { SourceFiles } from '../../sources/source.ts';
import type { Project } from '../project.ts';
import type { Secrecy } from '../secrets/find.ts';

/** A project in one of the forms in which it leaves the page and comes back. */
export type Saved =
  /** A whole link, or the fragment that goes behind its `#`. */
  | { kind: 'link'; link: string }
  /** What browser storage holds. Opened files are stored beside it, by digest. */
  | { kind: 'document'; text: string }
  /** A project's folder or an unpacked bundle, by path. */
  | { kind: 'folder'; files: Files };

export type SaveRequest =
  /** Holds no credential, and no value that ends in a Secret. */
  | { kind: 'link'; showing?: Showing }
  /**
   * Holds every setting that is not itself a credential. Where a values file does not parse, and so cannot be searched,
   * its text in `lastParsed` takes its place.
   */
  | { kind: 'document'; lastParsed?: ReadonlyMap<string, string> }
  /**
   * Holds everything, with the credentials and the seed in a git-ignored file. `onto` is the folder from which the
   * project was read, with its `.gitignore`. The result is then that folder with only what changed rewritten. A
   * credential that already stands in one of its tracked files stays there.
   */
  | { kind: 'folder'; onto?: Files };

/** What the sender of a link had on screen. */
export interface Showing {
  key?: string;
  environment?: string;
}

/** What a link or a stored document left out of one addon. `file` is the values file. */
export type Omission = {
  key: string;
} /** `partly` is true where placeholders stand for what was left out, and the rest of the value is kept. */ & (
  | { kind: 'secret'; field: Path; file: string; environment?: string; secrecy: Secrecy; partly: boolean }
  | { kind: 'unparsed-values'; file: string }
  /** `source` is the addon's `./path`, and `holding` its files with a credential. With none, the files are too large. */
  | { kind: 'files'; source: string; holding: string[] }
  /** Placeholders stand for credentials in the addon's patches. */
  | { kind: 'patch-secrets' }
  | { kind: 'generated' }
);

export interface Restored {
  project: Project;
  /** The files of the sources that came with it. The engine that restored it has them already. */
  sources: SourceFiles[];
  showing?: Showing;
  /** Sentences for the user: a changed addon version, what was left out or made anew. */
  notices: string[];
}

/** A project as it was read, before it is compared with the addons that are at hand. */
export interface Opened extends Restored {
  /** What was left out besides values, as the addon's key and the kind of omission. */
  omitted: (readonly [key: string, kind: string])[];
}
