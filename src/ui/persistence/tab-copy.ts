import type { Project } from '../../project/project.ts';
import { serializeProject } from '../../project/serialize.ts';
import type { KeyValue, WriteFailure } from './web-storage.ts';

/**
 * A tab's own copy of a project, with credentials and unfinished text. It also keeps the stored `base` that the copy
 * started from, so that after a reload, what others have stored since can be merged in.
 */
export class TabCopy {
  private readonly keys: { project: string; base: string };

  constructor(
    private readonly session: KeyValue,
    storageId: string,
    /** Reads a document of any format. */
    private readonly restore: (text: string) => Promise<Project>,
  ) {
    this.keys = { project: `addonsmith:tab:${storageId}`, base: `addonsmith:base${storageId && `:${storageId}`}` };
  }

  /** A part that cannot be read counts as absent. */
  async read(): Promise<{ project: Project | undefined; base: Project | undefined }> {
    const [project, base] = await Promise.all(
      [this.keys.project, this.keys.base].map((key) => {
        const text = this.session.read(key);
        return text === undefined ? undefined : this.restore(text).catch(() => undefined);
      }),
    );
    return { project, base };
  }

  write(part: 'project' | 'base', project: Project): WriteFailure | undefined {
    const failure = this.session.write(this.keys[part], serializeProject(project));
    // An outdated part would undo later work at the next load.
    if (failure) this.session.write(this.keys[part], undefined);
    return failure;
  }

  remove(): void {
    for (const key of Object.values(this.keys)) this.session.write(key, undefined);
  }
}
