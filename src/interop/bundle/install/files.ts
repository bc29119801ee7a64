import { formatValues } from '../../../data/yaml/edit.ts';
import type { CheckContext } from '../../../kube/check.ts';
import { nameFiles } from './file-names.ts';
import { type InstallPlan, installedObjects, type PlannedObject, textOf } from './plan.ts';
import { writeApplyScript } from './script.ts';

export const SCRIPT_FILE = 'apply.sh';
export const KUSTOMIZATION_FILE = 'kustomization.yaml';
/** Run in the unpacked bundle. It names the shell, because some programs unpack a zip without its file modes. */
export const INSTALL_COMMAND = `sh ${SCRIPT_FILE}`;

export interface InstallFile {
  path: string;
  text: string;
  secret: boolean;
}

/** The half of a bundle that installs it: a file for each object, `kustomization.yaml` and `apply.sh`. */
export function installFiles(
  plan: InstallPlan,
  context: CheckContext,
  holdsSecret: (object: PlannedObject) => boolean,
  lacksSecrets = false,
): InstallFile[] {
  const paths = nameFiles(plan);
  const objectFiles = [...paths]
    .map(([object, path]) => ({ path, text: textOf(object), secret: holdsSecret(object) }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const secretFiles = objectFiles.filter(({ secret }) => secret).map(({ path }) => path);
  const kustomization = {
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    // Without this, kustomize sorts the objects by its own list of kinds.
    sortOptions: { order: 'fifo' },
    // Kustomize refuses an object that has only a `generateName`.
    resources: installedObjects(plan).flatMap((object) => (object.id && paths.get(object)) || []),
  };
  return [
    ...objectFiles,
    { path: KUSTOMIZATION_FILE, text: formatValues(kustomization, 'go'), secret: false },
    { path: SCRIPT_FILE, text: writeApplyScript(plan, { paths, secretFiles, context, lacksSecrets }), secret: false },
  ];
}
