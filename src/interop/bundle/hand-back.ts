import type { TextFile } from '../../data/files.ts';
import { helmInstallCommand } from '../../formats/helm/command.ts';
import type { Run } from '../../pipeline/run.ts';
import { sourceFolder, valuesFolder } from './layout.ts';

/** The overrides as the addon's own tool takes them. */
export function exportedValues({ loaded, input }: Run): TextFile {
  return loaded.addon.exportValues(input);
}

/** For a whole chart: the command that installs it from within the unpacked bundle. */
export function installCommand(run: Run, valuesFile?: string): string | undefined {
  const { installation, loaded, rendering } = run;
  const chartFolder = loaded.entry && `${loaded.entry}/`;
  if (!loaded.addon.isChart || !rendering) return undefined;
  const url = installation.source.kind === 'files' ? installation.source.url : undefined;
  return helmInstallCommand({
    release: installation.settings.release || loaded.addon.defaultRelease || '',
    chart: url ?? `./${sourceFolder(installation.key)}${chartFolder}`.slice(0, -1),
    namespace: rendering.namespace,
    valuesFile: valuesFile ?? valuesFolder(installation.key) + exportedValues(run).name,
  });
}
