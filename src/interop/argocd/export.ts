/** A folder for each environment, with an Application for each addon. */
import { leavesOf } from '../../data/path-set.ts';
import { encodeText } from '../../data/text.ts';
import { readValues } from '../../data/yaml/values.ts';
import { type Content, Embedded, Explained, writeDocuments } from '../export/document.ts';
import type { ExportedFolder, Exporter } from '../export/exporter.ts';
import { withinGit } from '../export/git-location.ts';
import {
  clashNotes,
  credentialNames,
  lackingNote,
  namespaceNotes,
  renderedNote,
  secretObjectsNote,
} from '../export/notes.ts';
import {
  type ChartRelease,
  needsKinds,
  type PlannedAddon,
  type PlannedEnvironment,
  type RenderedAddon,
} from '../export/plan.ts';
import { hasSecrets, isOwnNamespace, secretsToApply } from '../export/rendered.ts';
import type { GitLocation } from '../export/request.ts';

/** Client-side apply copies an object into an annotation, and those may have 256 KiB. Argo CD adds a few of its own. */
const MAX_CLIENT_SIDE_BYTES = 250 * 1024;

const USAGE = `Commit this folder, and point an Application at it, or run \`kubectl apply -f .\` here. The Applications go to the
namespace \`argocd\`, and deploy to the cluster that Argo CD runs in.`;
const WAVES_NOTE =
  'Sync waves order the Applications only when a parent Application syncs this folder, and argocd-cm has a health check for Applications. Otherwise the later ones retry.';

export const argocd: Exporter = {
  obstacleTo(release) {
    if (release.chart.kind === 'archive') return 'Argo CD takes no chart from the address of an archive';
    if (release.postRender.changesObjects) return 'Argo CD applies no patches or image changes to a Helm source';
    if (!release.credentials.paths.length) return undefined;
    return `Argo CD reads no values from a Secret, and its values hold credentials (${credentialNames(release)})`;
  },
  gitPartsFor: ({ kind }) => (kind === 'rendered' ? ['url', 'path'] : []),
  write: (environments, git) => environments.map((environment) => writeFolder(environment, git)),
};

function writeFolder(environment: PlannedEnvironment, git: GitLocation): ExportedFolder {
  const folder: ExportedFolder = { path: environment.name ?? '', files: [], usage: USAGE, notes: [] };
  const waves = new Map<string, number>();
  for (const addon of environment.addons) {
    const wave = Math.max(0, ...addon.needs.map(({ key }) => (waves.get(key) ?? 0) + 1));
    waves.set(addon.key, wave);
    const path = withinGit(git.path ?? '', folder.path, manifestsFolder(addon));
    const source = addon.kind === 'release' ? helmSource(addon) : { repoURL: git.url, targetRevision: 'HEAD', path };
    folder.files.push({ path: applicationFile(addon), text: writeDocuments(application(addon, source, wave)) });
    if (addon.kind === 'rendered') addManifests(folder, addon);
    else if (addon.run.rendering.usesSeed) folder.notes.push(generatedNote(addon));
  }
  if ([...waves.values()].some((wave) => wave > 0)) folder.notes.push(WAVES_NOTE);
  folder.notes.push(...namespaceNotes(environment), ...clashNotes(environment));
  return folder;
}

/** The file of an addon's Application. It avoids `kustomization.yaml`, which would make Argo CD run kustomize. */
function applicationFile({ key }: PlannedAddon): string {
  return key === 'kustomization' ? `${key}.addon.yaml` : `${key}.yaml`;
}

function manifestsFolder({ key }: PlannedAddon): string {
  return `manifests/${key}`;
}

function application(addon: PlannedAddon, source: Content, wave: number): Content {
  const { name, namespace, manifests, needs } = addon;
  const isLarge = manifests.some(({ object }) => encodeText(JSON.stringify(object)).length > MAX_CLIENT_SIDE_BYTES);
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd', annotations: { 'argocd.argoproj.io/sync-wave': String(wave) } },
    spec: {
      project: 'default',
      source,
      destination: { server: 'https://kubernetes.default.svc', namespace },
      syncPolicy: {
        automated: { prune: true },
        syncOptions: [
          ...(isOwnNamespace(namespace) ? ['CreateNamespace=true'] : []),
          ...(isLarge ? ['ServerSideApply=true'] : []),
          ...(needsKinds(addon) ? ['SkipDryRunOnMissingResource=true'] : []),
        ],
        retry: needs.length ? { limit: 10, backoff: { duration: '10s', factor: 2, maxDuration: '3m' } } : undefined,
      },
    },
  };
}

function helmSource({ chart, release, values }: ChartRelease): Content {
  const helm = {
    releaseName: release,
    ...inlineValues(values.text),
    parameters: new Explained(
      'Among the values these would be floats, for which the chart prints something else.',
      values.integers,
    ),
  };
  if (chart.kind === 'repository')
    return { repoURL: chart.url, chart: chart.chart, targetRevision: chart.version, helm };
  // Only the form with `oci://` takes a digest. It came with Argo CD 3.1.
  if (chart.kind === 'registry' && chart.digest)
    return { repoURL: chart.url, path: '.', targetRevision: chart.digest, helm };
  const [, repoURL, name] = /^oci:\/\/(.+)\/([^/]+)$/.exec(chart.url) ?? [];
  return { repoURL, chart: name, targetRevision: chart.kind === 'registry' ? chart.version : undefined, helm };
}

/** The values as `valuesObject`, or as text if they hold a null, which a client-side apply would drop from a map. */
function inlineValues(text: string): Record<string, Content> {
  return leavesOf(readValues(text, 'go'), 'list-items').some(({ value }) => value === null)
    ? { values: new Explained('As text, because applying a valuesObject would drop the nulls.', text) }
    : { valuesObject: new Embedded(text) };
}

function generatedNote({ key }: ChartRelease): string {
  return `${key} generates keys or passwords, and under Argo CD it generates new ones at every change. Give it fixed ones, such as by the name of an existing Secret.`;
}

/** Argo CD runs Helm's hooks in a plain folder as it does in a chart, so all of them go along. */
function addManifests({ files, notes }: ExportedFolder, addon: RenderedAddon): void {
  const folder = manifestsFolder(addon);
  const tracked = addon.objects.filter(({ isSecret }) => !isSecret);
  files.push(...tracked.map(({ file, text }) => ({ path: `${folder}/${file}`, text })));
  // Git keeps no empty folder, and Argo CD refuses a path that does not exist.
  if (!tracked.length) files.push({ path: `${folder}/.gitkeep`, text: '' });
  notes.push(renderedNote(addon, folder));
  if (!hasSecrets(addon)) return;
  const secret = secretsToApply(`secrets/${addon.key}.yaml`, addon, addon.objects);
  files.push(secret);
  notes.push(secret.text === undefined ? lackingNote(addon, secret) : secretObjectsNote(addon, addon.objects, secret));
}
