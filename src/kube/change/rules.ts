import type { Rule } from '../rule.ts';

export const updateRefused: Rule = {
  id: 'update-refused',
  severity: 'error',
  summary: 'The API server accepts the new manifest as an update of the object that exists.',
  fix: 'Keep the old value, or delete the object before you apply.',
};

export const updateUncertain: Rule = {
  id: 'update-uncertain',
  severity: 'warning',
  summary: 'Says where the verdict on an update depends on something that the baseline does not show.',
  fix: 'Try it with kubectl apply --dry-run=server.',
};

export const removalIgnored: Rule = {
  id: 'removal-ignored',
  severity: 'warning',
  summary: 'A field that the manifest drops also leaves the stored object.',
  fix: 'Remove it with kubectl edit.',
};

export const dataDeleted: Rule = {
  id: 'data-deleted',
  severity: 'warning',
  summary: 'No claim, volume, CustomResourceDefinition or namespace is deleted.',
  fix: 'To keep it, annotate it with helm.sh/resource-policy=keep in the cluster first.',
};

export const leftBehind: Rule = {
  id: 'left-behind',
  severity: 'info',
  summary: 'Says where an object leaves the manifests and stays in the cluster.',
  fix: 'Delete it with kubectl once nothing needs it.',
};

export const statefulSetRenamed: Rule = {
  id: 'statefulset-renamed',
  severity: 'warning',
  summary: 'A StatefulSet with claims keeps its name, from which their names are made.',
  fix: 'Keep the old name, or move the data to the new claims.',
};

export const addressChanges: Rule = {
  id: 'address-changes',
  severity: 'warning',
  summary: 'A load balancer keeps its address.',
  fix: 'Keep the Service as it is, or plan to move DNS records and allow lists to the new address.',
};

export const configNotPickedUp: Rule = {
  id: 'config-not-picked-up',
  severity: 'warning',
  summary: 'The pods that read a changed ConfigMap or Secret restart.',
  fix: 'Restart them with kubectl rollout restart.',
};

export const restartDeferred: Rule = {
  id: 'restart-deferred',
  severity: 'info',
  summary: 'Says where a new pod template does not reach the running pods by itself.',
  fix: 'Delete the pods one by one after the apply.',
};

export const secretRegenerated: Rule = {
  id: 'secret-regenerated',
  severity: 'warning',
  summary: 'An upgrade does not replace a password or a key with a newly generated one.',
  fix: 'Set it in the values, or have the chart use an existing Secret.',
};

export const widerPermissions: Rule = {
  id: 'wider-permissions',
  severity: 'warning',
  summary: 'Roles and bindings grant nothing that they did not grant before.',
  fix: 'Make sure that the addon needs it.',
};

export const crdNotUpgraded: Rule = {
  id: 'crd-not-upgraded',
  severity: 'warning',
  summary: 'The `crds/` folder of a chart does not change, since `helm upgrade` leaves it out.',
  fix: 'Apply the definitions with kubectl apply --server-side before you upgrade.',
};

export const releaseApiRemoved: Rule = {
  id: 'release-api-removed',
  severity: 'warning',
  summary: 'The target version serves every API of the old release, which Helm reads before it upgrades.',
  fix: 'Upgrade the release before the cluster, or repair it with the Helm plugin mapkubeapis.',
};

export const ownedElsewhere: Rule = {
  id: 'owned-elsewhere',
  severity: 'warning',
  summary: 'No object of the addon belongs to another Helm release.',
  fix: 'Use the name and the namespace of that release, or give the object another name.',
};

export const valuesDropped: Rule = {
  id: 'values-dropped',
  severity: 'info',
  summary: 'Says which values the release was installed with that are no longer set.',
  fix: 'If they should stay, set them again. helm get values prints them.',
};

export const dumpIncomplete: Rule = {
  id: 'dump-incomplete',
  severity: 'warning',
  summary: 'The dump is whole, and shows every object of the addon.',
  fix: "Dump Helm's release Secrets too, or every kind that the addon has.",
};

export const CHANGE_RULES: Rule[] = [
  updateRefused,
  updateUncertain,
  removalIgnored,
  dataDeleted,
  leftBehind,
  statefulSetRenamed,
  addressChanges,
  configNotPickedUp,
  restartDeferred,
  secretRegenerated,
  widerPermissions,
  crdNotUpgraded,
  releaseApiRemoved,
  ownedElsewhere,
  valuesDropped,
  dumpIncomplete,
];
