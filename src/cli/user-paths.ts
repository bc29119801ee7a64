import { InputError } from '../data/input-error.ts';
import type { Source } from '../sources/source.ts';

/**
 * Where the files of a project came from, as the user would type their paths. The project itself must not know, since
 * it travels in links and bundles.
 */
export class UserPaths {
  private readonly files = new Map<string, string>();
  /** By the source's digest, and then the path within the source. */
  private readonly sourceFiles = new Map<string, string>();

  addFile(inProject: string, onDisk: string): void {
    this.files.set(inProject, onDisk);
  }

  addSourceFile(source: Source, inSource: string, onDisk: string): void {
    if (source.kind === 'files') this.sourceFiles.set(`${source.digest}/${inSource}`, onDisk);
  }

  /** A file of a link or an archive keeps the name that it has there. */
  ofFile(inProject: string): string {
    return this.files.get(inProject) ?? inProject;
  }

  ofSourceFile(source: Source, inSource: string): string | undefined {
    return source.kind === 'files' ? this.sourceFiles.get(`${source.digest}/${inSource}`) : undefined;
  }

  /** Makes an `InputError` of `work` name the user's own file. */
  inErrors<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError && error.place.file) error.place.file = this.ofFile(error.place.file);
      throw error;
    }
  }
}
