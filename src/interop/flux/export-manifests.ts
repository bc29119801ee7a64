import { setValue } from '../../data/yaml/edit.ts';
import { nameOf } from '../bundle/install/notes.ts';
import { Explained, writeDocuments } from '../export/document.ts';
import { withinGit } from '../export/git-location.ts';
import { code, lackingNote, listCode, renderedNote, secretObjectsNote } from '../export/notes.ts';
import { needsKinds, type PlannedEnvironment, type RenderedAddon } from '../export/plan.ts';
import { hasSecrets, type RenderedObject, secretsToApply } from '../export/rendered.ts';
import type { GitLocation } from '../export/request.ts';
import {
  addonFile,
  FLUX_NAMESPACE,
  type FluxAddon,
  KUSTOMIZATION_FILE,
  kustomization,
  looksSubstitutable,
  SUBSTITUTE,
} from './export-parts.ts';

export function fluxManifests(addon: RenderedAddon, environment: PlannedEnvironment, git: GitLocation): FluxAddon {
  const { key } = addon;
  const folder = `manifests/${key}`;
  // Kustomize refuses an object that has only a `generateName`.
  const isApplied = ({ isInstalled, id }: RenderedObject): boolean => isInstalled && id !== undefined;
  const applied = addon.objects.filter(isApplied);
  const tracked = applied.filter(({ isSecret }) => !isSecret);
  const files: FluxAddon['files'] = [
    { path: `${folder}/${KUSTOMIZATION_FILE}`, text: kustomization(tracked.map(({ file }) => file)) },
    ...tracked.map(({ file, text }) => ({ path: `${folder}/${file}`, text: keptAsText(text) })),
  ];
  const notes = [renderedNote(addon, folder)];

  const hooks = applied.filter(({ hook }) => hook).map(nameOf);
  if (hooks.length) notes.push(`Flux applies these hooks of ${key} as ordinary objects: ${listCode(hooks)}.`);
  const leftOut = addon.objects.filter((object) => !isApplied(object)).map(nameOf);
  if (leftOut.length) notes.push(`Left out of ${key}, since only Helm could run them: ${listCode(leftOut)}.`);
  if (hasSecrets({ ...addon, objects: applied })) {
    const secret = secretsToApply(`secrets/${key}.yaml`, addon, applied);
    files.push(secret);
    notes.push(secret.text === undefined ? lackingNote(addon, secret) : secretObjectsNote(addon, applied, secret));
  }
  if (!needsKinds(addon)) return { resource: folder, files, notes };

  const path = `./${withinGit(git.path ?? '', environment.name ?? '', folder)}`;
  files.push({ path: addonFile(key), text: ownKustomization(addon, path) });
  notes.push(`${key} is read from ${code(path)} in the GitRepository ${FLUX_NAMESPACE}, which flux bootstrap creates.`);
  return { resource: addonFile(key), files, notes };
}

/**
 * Flux applies nothing of a Kustomization while one of its objects is of an unknown kind, not even the release that
 * would define that kind. So such objects need a Kustomization of their own.
 */
function ownKustomization({ name, needs }: RenderedAddon, path: string): string {
  return writeDocuments({
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name, namespace: FLUX_NAMESPACE },
    spec: {
      interval: '30m',
      retryInterval: new Explained(
        `It fails until ${needs.map(({ key }) => key).join(' and ')} can take its objects.`,
        '1m',
      ),
      sourceRef: { kind: 'GitRepository', name: FLUX_NAMESPACE },
      path,
      prune: true,
    },
  });
}

function keptAsText(text: string): string {
  return looksSubstitutable(text) ? setValue(text, ['metadata', 'annotations', SUBSTITUTE], 'disabled', 'go') : text;
}
