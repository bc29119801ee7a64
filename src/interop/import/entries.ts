/** Finds where the builds of a repository start: the files and folders that nothing else includes. */
import { InputError } from '../../data/input-error.ts';
import { plainTarget } from '../flux/import-source.ts';
import { listAt, textAt, textsAt } from './data.ts';
import { KUSTOMIZATION_FILES, kustomizationIn } from './overlay.ts';
import type { Reader } from './reader.ts';
import { baseName, folderOf, follow, selfAndAbove } from './repository.ts';
import { kindOf, type Resource } from './resource.ts';

const CLUSTER_FOLDER = /(^|\/)(clusters?|flux|envs?|environments?)(\/|$)/;

export class Entries {
  /** The folders whose kustomizations name a file or a folder. */
  private readonly includers = new Map<string, string[]>();
  private readonly overlays: string[];
  private readonly manifests: string[];

  constructor(
    private readonly reader: Reader,
    files: readonly string[],
  ) {
    this.overlays = files.filter(isKustomization).filter((file) => !this.isFluxFile(file));
    const overlays = new Set(this.overlays);
    this.manifests = files.filter((file) => !overlays.has(file) && /^\s*"?kind"?:/m.test(reader.text(file) ?? ''));
    for (const file of this.overlays) {
      for (const path of this.namedBy(file)) {
        this.includers.set(path, [...(this.includers.get(path) ?? []), folderOf(file)]);
      }
    }
  }

  /** The folders from which Flux starts: those with Kustomizations that no other Kustomization leads to. */
  clusters(): string[] {
    const declaring = this.manifests.filter((file) => this.isFluxFile(file));
    const around = new Map(declaring.map((file) => [file, new Set(this.climb(file).flatMap(selfAndAbove))]));
    /** For each folder that a Kustomization builds, whether that Kustomization is itself in it, as after bootstrap. */
    const targets = new Map<string, boolean>();
    for (const file of declaring) {
      for (const kustomization of this.fluxKustomizations(file)) {
        const path = plainTarget(this.reader, kustomization);
        // The root is skipped, because Kustomizations that build other repositories name it too.
        if (path) targets.set(path, targets.get(path) || around.get(file)?.has(path) === true);
      }
    }
    const folders = declaring.flatMap((file) => {
      const builders = [...(around.get(file) ?? [])].filter((path) => targets.has(path));
      if (builders.some((path) => !targets.get(path))) return [];
      if (builders.length) return builders;
      return this.tops(file).map((top) => {
        const folder = top === file ? folderOf(file) : top;
        if (baseName(folder) === 'flux-system' && this.reader.isFolder(folderOf(folder))) return folderOf(folder);
        // The file's folder is the cluster, unless it is the root or an overlay, whose other files may be what gets
        // built.
        return top === file && (!folder || kustomizationIn(this.reader, folder)) ? file : folder;
      });
    });
    // If some folders are clearly clusters, the others are taken for Kustomizations that were switched off.
    const plain = folders.filter((folder) => targets.has(folder) || CLUSTER_FOLDER.test(folder));
    return [...new Set(plain.length ? plain : folders)].sort();
  }

  /** The entry points outside any cluster: the outermost overlays, and the manifests that no overlay lists. */
  loose(): string[] {
    const overlays = this.overlays.filter((file) => !this.reader.reached.has(file));
    const isBesideOverlay = (file: string): boolean => kustomizationIn(this.reader, folderOf(file)) !== undefined;
    const manifests = this.manifests.filter(
      (file) =>
        !this.reader.reached.has(file) &&
        !this.includers.has(file) &&
        // The Application of a folder often lies in it, where its kustomization does not list it.
        (!isBesideOverlay(file) || this.reader.text(file)?.includes('argoproj.io/')),
    );
    return [...new Set([...overlays.flatMap((file) => this.tops(folderOf(file))), ...manifests])].sort();
  }

  private isFluxFile(file: string): boolean {
    return this.fluxKustomizations(file).length > 0;
  }

  private fluxKustomizations(file: string): Resource[] {
    if (!this.reader.text(file)?.includes('kustomize.toolkit.fluxcd.io/v')) return [];
    const isWhole = (resource: Resource): boolean => textAt(resource.object, 'spec', 'sourceRef', 'name') !== '';
    return this.reader.resources(file).filter((resource) => kindOf(resource) === 'Kustomization' && isWhole(resource));
  }

  private namedBy(file: string): string[] {
    const documents = this.reader.parse(file);
    const data = documents instanceof InputError ? undefined : documents[0]?.data;
    const named = [
      ...['resources', 'bases', 'components', 'patchesStrategicMerge'].flatMap((key) => textsAt(data, key)),
      ...['patches', 'patchesJson6902'].flatMap((key) => listAt(data, key).map((entry) => textAt(entry, 'path'))),
    ];
    return named.filter(Boolean).flatMap((path) => follow(folderOf(file), path) ?? []);
  }

  /** A path, and the folders that include it, however indirectly. */
  private climb(path: string): string[] {
    const found = new Set([path]);
    for (const known of found) for (const folder of this.includers.get(known) ?? []) found.add(folder);
    return [...found];
  }

  /**
   * The outermost folders that include a path. For a cycle it gives one of them, whose build then reports the cycle.
   */
  private tops(path: string): string[] {
    const all = this.climb(path);
    const tops = all.filter((known) => !this.includers.has(known));
    return tops.length ? tops : all.slice(-1);
  }
}

export function isKustomization(file: string): boolean {
  return KUSTOMIZATION_FILES.includes(baseName(file));
}
