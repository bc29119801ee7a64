import type { TextFile } from '../../data/files.ts';
import { helmInstallCommand } from '../../formats/helm/command.ts';
import { defaultRelease } from '../../formats/helm/release-name.ts';
import type { Draft } from '../../pipeline/draft.ts';
import { sourceFolder, valuesFolder } from './layout.ts';

/** The overrides as the addon's own tool takes them. */
export function exportedValues({ loaded, input }: Draft): TextFile {
  return loaded.addon.exportValues(input);
}

/** For a whole chart: the command that installs it from within the unpacked bundle. */
export function installCommand(draft: Draft): string | undefined {
  const { entry, loaded, rendered } = draft;
  const chartFolder = loaded.entry && `${loaded.entry}/`;
  if (loaded.addon.format !== 'helm' || !loaded.files.has(`${chartFolder}Chart.yaml`) || !rendered) return undefined;
  const url = entry.source.kind === 'files' ? entry.source.url : undefined;
  return helmInstallCommand({
    release: entry.settings.release || defaultRelease(loaded.addon.name),
    chart: url ?? `./${sourceFolder(entry.key)}${chartFolder}`.slice(0, -1),
    namespace: rendered.rendering.namespace,
    valuesFile: valuesFolder(entry.key) + exportedValues(draft).name,
  });
}
