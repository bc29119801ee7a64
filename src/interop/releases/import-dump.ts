import type { TextFile } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { readDump } from '../../kube/change/dump.ts';
import { newProject } from '../../project/project.ts';
import { openSource } from '../../sources/open.ts';
import type { Source } from '../../sources/source.ts';
import type { Imported } from '../import/import.ts';
import type { Note } from '../import/release.ts';
import { addRelease } from './add-release.ts';
import { type ReleasedAddon, releasedAddon } from './released-addon.ts';

/** A project of the releases of which a dump has Helm's records. Throws an `InputError` for a damaged dump. */
export async function importDump({ name, text }: TextFile, kubeVersion: string): Promise<Imported> {
  const imported: Imported = { project: newProject(kubeVersion), sources: [], notes: [] };
  for (const release of readDump(text, name).releases.map(releasedAddon)) {
    const note = (kind: Note['kind'], message: string): void =>
      void imported.notes.push({
        kind,
        file: name,
        message: `${release.release} in ${release.namespace}: ${message}.`,
      });
    try {
      let source: Source | undefined = release.published;
      if (!source) {
        const opened = await openSource(release.files, '', release.chart);
        imported.sources.push(opened);
        source = opened.source;
      }
      imported.project = addRelease(imported.project, release, source).project;
      if (release.missing.length) note('incomplete', `Helm records no subcharts, so ${remedyFor(release)}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      note('skipped', error.message);
    }
  }
  return imported;
}

function remedyFor({ published, isLocked, missing }: ReleasedAddon): string {
  if (published) return `its source is taken to be ${published.address}`;
  return isLocked ? 'they will be fetched by its lock file' : `put ${missing.join(', ')} into its charts/ folder`;
}
