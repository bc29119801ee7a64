/** An addon as its own tool takes it, or as text for the clipboard. */
import type { TextFile } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { listSome } from '../../data/list-some.ts';
import { type HelmInstall, helmInstallCommand } from '../../formats/helm/command.ts';
import type { Manifest } from '../../kube/manifest.ts';
import type { RenderedRun, Run } from '../../pipeline/run.ts';
import { apiVersionsUsed, sharedApisUsed } from '../../pipeline/shared-apis.ts';
import { parseAddress } from '../../sources/remote/address.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';
import { objectsOf } from '../addon-objects.ts';
import { copyNotes } from './install/notes.ts';
import { installedObjects, planInstall, textOf } from './install/plan.ts';
import { sourceFolder } from './layout.ts';

export interface ExportedText extends TextFile {
  /** Sentences for the user: what the text lacks, and what it needs beside it. */
  notes: string[];
  /** How many objects the text holds, where it holds manifests. */
  objects?: number;
}

type PublishedChart = Pick<HelmInstall, 'chart' | 'repository' | 'version'>;

/** What `helm install` would create for these addons. `crds` are those of the whole environment. */
export function exportedManifests(runs: readonly RenderedRun[], crds: readonly Manifest[]): ExportedText {
  const plan = planInstall(runs.map(objectsOf), crds);
  const texts = installedObjects(plan).map(textOf);
  return { name: 'manifests.yaml', text: texts.join('---\n'), notes: copyNotes(plan), objects: texts.length };
}

/** The overrides as the addon's own tool takes them. */
export function exportedValues({ loaded, input }: Run): TextFile {
  return loaded.addon.exportValues(input);
}

/** The Helm command that goes with `exportedValues`. Throws an `InputError` for an addon that is no whole chart. */
export function exportedCommand(run: RenderedRun): ExportedText {
  const { name } = exportedValues(run);
  const folder = `./${sourceFolder(run.installation.key)}`;
  const text = installCommand(run, folder, name);
  if (text === undefined) throw new InputError('only a whole Helm chart has an install command');
  const notes = [`It reads ${name}: save the values under that name, in the folder where you run it.`];
  if (!publishedChart(run)) {
    const path = chartPath(run, folder);
    notes.push(`This chart has no address, so it also needs the chart's files in ${path}. Download's zip has them.`);
  }
  return { name: 'install.sh', text, notes: [...notes, ...ownToolNotes(run)] };
}

/** For a whole chart: the command that installs it from its address or else from `folder`, which holds its source. */
export function installCommand(run: RenderedRun, folder: string, valuesFile: string | undefined): string | undefined {
  const { installation, loaded, rendering } = run;
  if (!loaded.addon.isChart) return undefined;
  return helmInstallCommand({
    ...(publishedChart(run) ?? { chart: chartPath(run, folder) }),
    release: installation.settings.release || loaded.addon.defaultRelease || '',
    namespace: rendering.namespace,
    valuesFile,
    apiVersions: apiVersionsUsed(run),
  });
}

/** Notes on where the addon's own tool, given the exported values, prints something other than the manifests. */
export function ownToolNotes(run: Run): string[] {
  const { installation, loaded } = run;
  const tool = loaded.addon.isChart ? 'Helm' : "The addon's own tool";
  const upgrade = `${tool} will not apply the Upgrade: it prints the manifests as they were before that rewrite.`;
  const patches = `${tool} will not apply the patches, images and image mirror: the manifests have them, the values do not.`;
  const isPatched = run.sections.some(({ parsed }) => parsed.patching);
  return [...(installation.settings.upgrade ? [upgrade] : []), ...(isPatched ? [patches] : []), ...sharedApiNotes(run)];
}

function sharedApiNotes(run: Run): string[] {
  const used = sharedApisUsed(run);
  return [...new Set(used.map(({ addon }) => addon))].map((key) => {
    const names = listSome(used.filter(({ addon }) => addon === key).map(({ name }) => name));
    return `Install ${key} first: the chart looks in the cluster for ${names}.`;
  });
}

/** Where Helm can fetch the very version that was rendered. */
export function publishedChart({ installation: { source }, loaded }: Run): PublishedChart | undefined {
  if (source.kind === 'builtin') return undefined;
  if (source.kind === 'files') return source.url === undefined ? undefined : archiveAt(source.url);
  const { version } = loaded.addon;
  const address = parseAddress({ source: withoutCredentials(source.address), chart: source.chart });
  switch (address.kind) {
    case 'archive':
      return archiveAt(address.url.href);
    case 'repository':
      return { chart: address.chart, repository: address.url.href.replace(/\/$/, ''), version };
    case 'registry': {
      const chart = `oci://${address.host}/${address.name}`;
      if (address.manifestDigest) return { chart: `${chart}@${address.manifestDigest}` };
      return { chart, version: address.tag ?? version };
    }
  }
}

/** An archive's URL as a chart for Helm. Undefined for a zip, which Helm cannot read. */
function archiveAt(url: string): PublishedChart | undefined {
  return /\.zip($|\?)/i.test(url) ? undefined : { chart: url };
}

function chartPath({ loaded }: Run, folder: string): string {
  return `${folder}${loaded.entry}`.replace(/\/$/, '');
}
