import type { Files } from '../../data/files.ts';
import { InputError, LimitError } from '../../data/input-error.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFiles } from '../../sources/source.ts';
import { argoReleases, destinationOf } from '../argocd/import.ts';
import { buildCluster } from '../flux/import.ts';
import { fluxRelease } from '../flux/import-release.ts';
import { helmfileReleases } from '../helmfile/import.ts';
import { textAt } from './data.ts';
import { Entries, isKustomization } from './entries.ts';
import { groupByFolder, splitByCluster } from './environments.ts';
import { Lookup } from './lookup.ts';
import { Reader } from './reader.ts';
import type { Note, Release } from './release.ts';
import { baseName, below, filesIn, folderOf, type Repository, repositoryOf, selfAndAbove } from './repository.ts';
import { isRelease, kindOf, nameOf, namespaceOf, type Resource, titleOf } from './resource.ts';
import { isHelmfile } from './sniff.ts';
import { toProject } from './to-project.ts';

export interface ImportRequest {
  /** The file or the folder to import. What it names may lie anywhere in the repository. */
  path: string;
  kubeVersion: string;
  /** The project's folder, where that is in the repository. The project refers to what lies within it. */
  home?: string;
  /** Where to look for a source or a ConfigMap that is referred to, and that `path` lacks. It is `path` if absent. */
  surroundings?: string;
}

export interface Imported {
  /** It has no addons where nothing could be imported. */
  project: Project;
  /** The files of the charts that the repository holds itself. */
  sources: SourceFiles[];
  notes: Note[];
}

/** What one file or folder deploys. */
interface Entry {
  path: string;
  ids: string[];
  resources: Resource[];
}

/**
 * Makes a project of the Flux, Argo CD or helmfile releases in a repository, without any network request. Throws an
 * `InputError` for a cycle among kustomizations, or a path that leaves the repository.
 */
export function importReleases(repository: Repository, request: ImportRequest): Imported {
  const reader = new Reader(repository);
  const passedOver = new Map<string, string>();
  const files = candidateFiles(reader, request.path, passedOver);
  const helmfiles = files.filter((file) => isHelmfile(file, reader.text(file) ?? ''));
  const manifests = files.filter((file) => !helmfiles.includes(file));

  let groups = manifestReleases(reader, manifests, request);
  if ([...groups.values()].some((releases) => releases.length)) {
    // Beside a controller, a helmfile mostly installs the same releases once, to bootstrap it.
    for (const file of helmfiles) reader.note('skipped', { file }, 'It is a helmfile. Import it by its own path.');
  } else {
    const entries = helmfileReleases(reader, helmfiles).map(({ path, releases }) => {
      return { path, releases, ids: releases.map(({ namespace, release }) => `${namespace}/${release}`) };
    });
    groups = new Map([...groupByFolder(entries)].map(([name, own]) => [name, own.flatMap(({ releases }) => releases)]));
  }
  const imported = toProject(reader, splitByCluster(groups), { kubeVersion: request.kubeVersion, home: request.home });
  for (const [file, reason] of passedOver) if (!reader.reached.has(file)) reader.note('skipped', { file }, reason);
  noteLeftOvers(reader, [...new Set([...manifests, ...reader.reached])]);
  const notes = reader.notes.sort((a, b) =>
    a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : a.file < b.file ? -1 : 1,
  );
  return { ...imported, notes };
}

/** Imports files that are all at hand. A single one may have any name. */
export function importFiles(files: Files, kubeVersion: string): Imported {
  const [only = ''] = files.size === 1 ? files.keys() : [];
  return importReleases(repositoryOf(files), { path: only, kubeVersion });
}

/** The files that may hold releases. Those in a chart's templates or in a hidden folder are only noted. */
function candidateFiles(reader: Reader, path: string, passedOver: Map<string, string>): string[] {
  if (!reader.isFolder(path)) return [path];
  return [...filesIn(reader.repository, path)].filter((file) => {
    if (!/\.ya?ml(\.gotmpl)?$/.test(file) && !isKustomization(file)) return false;
    const isTemplate = selfAndAbove(file).some((at) => baseName(at) === 'templates' && reader.isChart(folderOf(at)));
    const isHidden = /(^|\/)\./.test(below(path, folderOf(file)) ?? '');
    if (
      (isTemplate || isHidden) &&
      /^kind: *(HelmRelease|Application|ApplicationSet)\s*$/m.test(reader.text(file) ?? '')
    ) {
      const advice = isHidden
        ? 'It is in a hidden folder. Import that by its own path.'
        : 'It is a template of a chart. Pipe in the output of "helm template".';
      passedOver.set(file, advice);
    }
    return !isTemplate && !isHidden;
  });
}

function manifestReleases(reader: Reader, files: string[], request: ImportRequest): Map<string, Release[]> {
  const entries = new Entries(reader, files);
  const isFolder = reader.isFolder(request.path);
  const clusters = isFolder ? entries.clusters() : [];
  let everything: Lookup | undefined;
  const elsewhere = (kind: string): Lookup | undefined => {
    // With several clusters, a ConfigMap that one lacks is most likely another's.
    if (clusters.length > 1 && (kind === 'ConfigMap' || kind === 'Secret')) return undefined;
    everything ??= new Lookup(everyResource(reader, request.surroundings ?? request.path));
    return everything;
  };
  const build = (path: string): Entry => {
    const resources = buildCluster(reader, path, elsewhere);
    const releases = resources.filter(isRelease);
    for (const { where } of releases) reader.use(where);
    return { path, resources, ids: releases.map(idOf) };
  };

  const built: Entry[] = [];
  // A folder comes before those within it, which its build may have covered.
  const isCovered = (path: string): boolean =>
    (reader.isFolder(path) ? [...filesIn(reader.repository, path)] : [path])
      .filter((file) => /\.ya?ml$/.test(file))
      .every((file) => reader.reached.has(file));
  for (const path of clusters) {
    const isWithinBuilt = built.some((entry) => selfAndAbove(path).includes(entry.path));
    if (!isWithinBuilt || !isCovered(path)) built.push(build(path));
  }
  const isFlux = built.some(({ ids }) => ids.length);
  const only = isKustomization(request.path) && !entries.clusters().length ? folderOf(request.path) : request.path;
  for (const path of isFolder ? entries.loose() : [only]) {
    // A HelmRelease that no cluster builds is not deployed, while an Application needs no cluster's folder.
    if (!isFlux || reader.text(path)?.includes('argoproj.io/')) built.push(build(path));
  }

  return new Map(
    [...groupByFolder(built)].map(([name, own]) => {
      const resources = distinct(own.flatMap((entry) => entry.resources));
      const lookup = new Lookup(resources, elsewhere);
      return [name, resources.filter(isRelease).flatMap((resource) => releasesOf(reader, resource, lookup))];
    }),
  );
}

function releasesOf(reader: Reader, resource: Resource, lookup: Lookup): Release[] {
  return reader.attempt(resource.where, titleOf(resource), () =>
    kindOf(resource) === 'HelmRelease' ? [fluxRelease(reader, resource, lookup)] : argoReleases(reader, resource),
  );
}

function idOf(resource: Resource): string {
  const cluster = kindOf(resource) === 'Application' ? destinationOf(resource.object).id : '';
  return [kindOf(resource), namespaceOf(resource), nameOf(resource), cluster].join('/');
}

/** Two builds may apply the same release to one cluster. */
function distinct(resources: readonly Resource[]): Resource[] {
  const idOrSelf = (resource: Resource): string | Resource =>
    isRelease(resource) ? idOf(resource) + JSON.stringify(resource.object.spec) : resource;
  return [...new Map(resources.map((resource) => [idOrSelf(resource), resource])).values()];
}

/** The objects in a folder, as their files have them. A folder that is too large to search has none. */
function everyResource(reader: Reader, path: string): Resource[] {
  try {
    const files = reader.isFolder(path) ? [...filesIn(reader.repository, path)] : [path];
    return files
      .filter((file) => /\.ya?ml$/.test(file) && /toolkit\.fluxcd\.io|ConfigMap|Secret/.test(reader.text(file) ?? ''))
      .flatMap((file) => (reader.parse(file) instanceof InputError ? [] : reader.resources(file)));
  } catch (error) {
    if (error instanceof LimitError) return [];
    throw error;
  }
}

/** Lists each object that has had no part in the import. */
function noteLeftOvers(reader: Reader, files: readonly string[]): void {
  for (const file of files.filter((path) => /^\s*"?kind"?:/m.test(reader.text(path) ?? ''))) {
    const unused =
      reader.isUsed({ file }) || (isKustomization(file) && !reader.text(file)?.includes('toolkit.fluxcd.io/v'))
        ? []
        : reader.resources(file).filter(({ where }) => !reader.isUsed(where));
    for (const resource of unused.filter(isRelease)) {
      const reason = reader.reached.has(file) ? 'an overlay deletes it' : 'no cluster or overlay includes it';
      reader.note('skipped', resource.where, `${titleOf(resource)}: ${reason}.`);
    }
    const kinds = new Set(unused.filter((other) => !isRelease(other)).map(({ object }) => textAt(object, 'kind')));
    if (kinds.size) reader.note('other', { file }, [...kinds].join(', '));
  }
}
