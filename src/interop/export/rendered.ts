/** The manifests of an addon that goes out without its source. */
import type { RenderedRun } from '../../pipeline/run.ts';
import { freeKey } from '../../project/names.ts';
import { holdsPlaceholder } from '../../project/secrets/left-out.ts';
import { nameFiles } from '../bundle/install/file-names.ts';
import {
  type InstallPlan,
  installedObjects,
  type PlannedObject,
  STANDARD_NAMESPACES,
  textOf,
} from '../bundle/install/plan.ts';
import { objectsWithSecrets } from '../bundle/secret-objects.ts';
import type { Credentials } from './credentials.ts';
import { type Content, writeDocuments } from './document.ts';
import type { RenderedAddon } from './plan.ts';
import type { ExportFile } from './request.ts';

export interface RenderedObject extends PlannedObject {
  /** The name of its file, which is unique within the addon. */
  file: string;
  text: string;
  /** False for a hook that `helm install` does not run, or that gives way to an object of the same name. */
  isInstalled: boolean;
  isSecret: boolean;
}

/** Gives the objects of any addon of the plan, in the order in which to apply them. */
export function renderedObjects(plan: InstallPlan): (run: RenderedRun, credentials: Credentials) => RenderedObject[] {
  const installed = new Set(installedObjects(plan));
  const paths = nameFiles(plan);
  const all = [...new Set([...installed, ...paths.keys(), ...plan.leftOut])];
  return (run, { paths: fields, known }) => {
    const secrets = new Set(objectsWithSecrets(run.sections, fields, true));
    const hookNames: string[] = [];
    const hookFile = ({ kind, manifest }: PlannedObject): string => {
      hookNames.push(freeKey(`hook ${kind} ${manifest.name}`, hookNames));
      return `${hookNames.at(-1)}.yaml`;
    };
    return all
      .filter(({ key }) => key === run.installation.key)
      .map((object) => {
        const text = textOf(object);
        const isInstalled = installed.has(object);
        return {
          ...object,
          file: (isInstalled && paths.get(object)?.replace(/.*\//, '')) || hookFile(object),
          text,
          isInstalled,
          isSecret: secrets.has(object.manifest) || holdsPlaceholder(text) || known.spansIn(text).length > 0,
        };
      });
  };
}

/** Whether any of an addon's objects, or of its values, cannot be in git. */
export function hasSecrets({ objects, credentials }: RenderedAddon): boolean {
  return objects.some(({ isSecret }) => isSecret) || credentials.missing.length > 0;
}

/** Objects that git must ignore, as one file. It has no text while the project lacks a credential that they may print. */
export function secretObjectsFile(path: string, { credentials }: RenderedAddon, texts: readonly string[]): ExportFile {
  const isComplete = !credentials.missing.length && !texts.some(holdsPlaceholder);
  return { path, text: isComplete ? texts.join('---\n') : undefined, secret: true };
}

/** The same for a file that the user applies, with its namespaces first so that it need not wait for the tool. */
export function secretsToApply(path: string, addon: RenderedAddon, objects: readonly RenderedObject[]): ExportFile {
  const secrets = objects.filter(({ isSecret }) => isSecret);
  const namespaces = new Set(secrets.flatMap(({ namespace }) => namespace ?? []));
  return secretObjectsFile(path, addon, [
    ...[...namespaces].filter(isOwnNamespace).map((name) => writeDocuments(namespaceObject(name))),
    ...secrets.map(({ text }) => text),
  ]);
}

/** False for a namespace that every cluster has. */
export function isOwnNamespace(name: string): boolean {
  return !STANDARD_NAMESPACES.includes(name);
}

export function namespaceObject(name: string, annotations?: Content): Content {
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, annotations } };
}
