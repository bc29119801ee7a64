import { existsSync, statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { InputError, type Place } from '../data/input-error.ts';
import type { PointedText } from '../project/in-place/locate.ts';
import { type OpenedSource, type Source, sourceId } from '../sources/source.ts';
import { isFolder } from './read-files.ts';

/**
 * Where the files of a project came from, as the user would type their paths. The project itself must not know, since
 * it travels in links and bundles.
 */
export class UserPaths {
  private readonly files = new Map<string, string>();
  /** The folder or the file of each source, by its `sourceId` without an entry. */
  private readonly sources = new Map<string, string>();
  private readonly inputs = new Set<string>();
  private readonly pointed = new Map<string, PointedText>();

  addFile(inProject: string, onDisk: string): void {
    this.files.set(posix.normalize(inProject), onDisk);
    this.addInput(onDisk);
  }

  /** Notes where the text of a pointer stands in the user's file. */
  addPointer(pointer: string, onDisk: string, text: PointedText): void {
    this.addFile(pointer, onDisk);
    this.pointed.set(posix.normalize(pointer), text);
  }

  addSource(source: Source, onDisk: string): void {
    if (source.kind === 'files') this.sources.set(idOf(source), onDisk);
  }

  /** Notes a file that was read, and that must therefore not be written. */
  addInput(onDisk: string): void {
    this.inputs.add(onDisk);
  }

  /** Whether the file was read, under this name or another. */
  isInput(path: string): boolean {
    const identify = (file: string): string | undefined => {
      const stats = existsSync(file) ? statSync(file, { bigint: true }) : undefined;
      return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
    };
    const wanted = identify(path);
    return wanted !== undefined && [...this.inputs].some((input) => identify(input) === wanted);
  }

  /** The user's path for a file of the project. Undefined for a file that came in a link or an archive. */
  ofFile(inProject: string): string | undefined {
    return this.files.get(posix.normalize(inProject));
  }

  /** A line of one of the project's texts, as a place in the user's own file where there is one. */
  ofLine(inProject: string, line: number | undefined): Place {
    const pointed = this.pointed.get(posix.normalize(inProject));
    const file = this.ofFile(inProject) ?? inProject;
    return { file, line: pointed ? pointed.line + (pointed.keepsLines && line ? line - 1 : 0) : line };
  }

  /** The file of a template as traces name it. A chart's templates are named after the chart, not after its folder. */
  ofTemplate(source: Source, template: string): string | undefined {
    const root = source.kind === 'files' ? this.sources.get(idOf(source)) : undefined;
    if (source.kind !== 'files' || root === undefined) return undefined;
    if (!isFolder(root)) return basename(root) === posix.basename(template) ? root : undefined;
    const belowChart = template.slice(template.indexOf('/') + 1);
    return [join(root, template), join(root, source.entry, template), join(root, source.entry, belowChart)].find(
      existsSync,
    );
  }

  /** Makes an `InputError` of `work` name the user's own file. */
  inErrors<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError && error.place.file) {
        Object.assign(error.place, this.ofLine(error.place.file, error.place.line));
      }
      throw error;
    }
  }
}

function idOf(source: OpenedSource): string {
  return sourceId({ ...source, entry: '' });
}
