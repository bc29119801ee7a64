import { sortForApply } from '../../data/apply-order.ts';
import { InputError } from '../../data/input-error.ts';
import { isNamespaced } from '../../kube/check.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { portableText } from '../../kube/portable.ts';
import type { RunEnvironment } from '../../pipeline/evaluator.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import type { Section } from '../../pipeline/sections.ts';

/** An object as it goes to the cluster. */
export interface Applied {
  key: string;
  kind: string;
  manifest: Manifest;
  section: Section;
  /** Absent for an object of the whole cluster. */
  namespace: string | undefined;
  text: string;
}

interface ApplySet {
  /** In apply order. */
  objects: Applied[];
  /** Objects that a later one defines again. Applied in turn the later would win, and kustomize takes only one. */
  replaced: Applied[];
}

/** Throws an `InputError` while an addon cannot be rendered, or prints what cannot be read. */
export function applySet({ pipelines, crds }: RunEnvironment): ApplySet {
  const all = pipelines.flatMap((pipeline) => objectsOf(pipeline.requireRendered(), crds));
  const winners = new Map(all.map((object) => [identityOf(object), object]));
  const wins = (object: Applied): boolean => !object.manifest.name || winners.get(identityOf(object)) === object;
  return { objects: sortForApply(all.filter(wins)), replaced: all.filter((object) => !wins(object)) };
}

export function joinObjects(objects: readonly Applied[]): string {
  return objects.map(({ text }) => text).join('---\n');
}

function objectsOf({ installation: { key }, sections, rendering }: RenderedRun, crds: Manifest[]): Applied[] {
  return sections
    .filter(({ part }) => part.use === 'manifest')
    .flatMap((section) => {
      const { unreadable, manifests } = section.parsed;
      if (unreadable) {
        const line = section.offset + (unreadable.outputLine ?? 1);
        throw new InputError(`line ${line} of the manifests of ${key} would be lost: ${unreadable.message}`);
      }
      return manifests.map((manifest) => {
        const namespace = isNamespaced(manifest, crds) ? (manifest.namespace ?? rendering.namespace) : undefined;
        return { key, kind: manifest.kind, manifest, section, namespace, text: portableText(manifest, namespace) };
      });
    });
}

function identityOf({ manifest: { apiVersion, kind, name }, namespace }: Applied): string {
  return JSON.stringify([apiVersion.slice(0, apiVersion.indexOf('/') + 1), kind, namespace, name]);
}
