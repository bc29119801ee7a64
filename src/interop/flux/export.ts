/** A folder for each environment, whose kustomization Flux applies. */
import { nameRepositories } from '../export/chart-location.ts';
import { type Content, writeDocuments } from '../export/document.ts';
import type { ExportedFolder, Exporter } from '../export/exporter.ts';
import { clashNotes } from '../export/notes.ts';
import { needsKinds, type PlannedEnvironment, releasesOf } from '../export/plan.ts';
import { namespaceObject } from '../export/rendered.ts';
import type { GitLocation } from '../export/request.ts';
import { fluxManifests } from './export-manifests.ts';
import {
  FLUX_NAMESPACE,
  KUSTOMIZATION_FILE,
  kustomization,
  NAMESPACES_FILE,
  REPOSITORIES_FILE,
} from './export-parts.ts';
import { fluxRelease, helmRepository } from './export-release.ts';

const USAGE = `Commit this folder, and point a Flux Kustomization at it. Its Flux objects go to the namespace \`${FLUX_NAMESPACE}\`, and
each release to its own. It needs Flux 2.6 or later.`;

export const flux: Exporter = {
  obstacleTo({ chart, postRender }) {
    if (chart.kind === 'archive') return 'Flux takes no chart from the address of an archive';
    return postRender.changesCrdFiles ? 'Flux cannot patch the files in the crds folder of a chart' : undefined;
  },
  gitPartsFor: (addon) => (addon.kind === 'rendered' && needsKinds(addon) ? ['path'] : []),
  write: (environments, git) => environments.map((environment) => writeFolder(environment, git)),
};

function writeFolder(environment: PlannedEnvironment, git: GitLocation): ExportedFolder {
  const repositories = nameRepositories(releasesOf(environment).map(({ chart }) => chart));
  const addons = environment.addons.map((addon) =>
    addon.kind === 'release' ? fluxRelease(addon, environment, repositories) : fluxManifests(addon, environment, git),
  );
  const common = [
    { path: NAMESPACES_FILE, text: writeDocuments(...namespacesOf(environment)) },
    { path: REPOSITORIES_FILE, text: writeDocuments(...[...repositories].map(helmRepository)) },
  ].filter(({ text }) => text);
  const resources = [...common.map(({ path }) => path), ...addons.map(({ resource }) => resource)];
  return {
    path: environment.name ?? '',
    files: [
      { path: KUSTOMIZATION_FILE, text: kustomization(resources) },
      ...common,
      ...addons.flatMap(({ files }) => files),
    ],
    usage: USAGE,
    notes: [...addons.flatMap(({ notes }) => notes), ...clashNotes(environment)],
  };
}

/** The namespaces that no release creates in time. Flux must never prune one, since that deletes all that is in it. */
function namespacesOf(environment: PlannedEnvironment): Content[] {
  const ofReleases = new Set(releasesOf(environment).map(({ namespace }) => namespace));
  const ofManifests = new Set(
    environment.addons.flatMap((addon) =>
      addon.kind === 'rendered' ? addon.objects.map((each) => each.namespace) : [],
    ),
  );
  return environment.install.missingNamespaces
    .filter((name) => name !== FLUX_NAMESPACE && (!ofReleases.has(name) || ofManifests.has(name)))
    .map((name) => namespaceObject(name, { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }));
}
