/** What goes to the cluster, and in which order. `apply.sh`, the kustomization, the README and Copy all follow it. */
import { interceptsRequests, sortForApply } from '../../../data/apply-order.ts';
import { isDnsLabel } from '../../../data/names.ts';
import { type Hook, hookOf, isCreatedBy, isTest, type Operation } from '../../../kube/hooks.ts';
import { identityOf, objectId } from '../../../kube/identity.ts';
import type { Manifest } from '../../../kube/manifest.ts';
import { portableText } from '../../../kube/portable.ts';
import { creationsOf, type Surroundings, type Webhook, webhooksOf, workloadsBehind } from '../../../kube/webhooks.ts';
import { type AddonObjects, type Need, orderAddons, surroundingsOf } from '../../addon-order.ts';

export const STANDARD_NAMESPACES = ['default', 'kube-system', 'kube-public', 'kube-node-lease'];
/** Objects of any addon may need these, so they go before all addons. */
const FOUNDATION = ['Namespace', 'CustomResourceDefinition'];

export type Phase = `${'pre' | 'post'}-${Operation}`;

export interface PlannedObject {
  /** The key of its addon. */
  key: string;
  kind: string;
  manifest: Manifest;
  /** Equal for two manifests that are one object to the cluster. Absent where there is only a `generateName`. */
  id: string | undefined;
  /** Absent for an object of the whole cluster. */
  namespace: string | undefined;
  hook: Hook | undefined;
}

export interface AddonPlan {
  key: string;
  namespace: string;
  needs: Need[];
  /** In apply order, without hooks, namespaces and CRDs. */
  objects: PlannedObject[];
  /** In the order in which Helm runs them. */
  hooks: Record<Phase, PlannedObject[]>;
  /** The workloads whose webhooks the addon's own later hooks need, and those that later addons need. */
  awaited: { beforePostHooks: PlannedObject[]; afterPostHooks: PlannedObject[] };
}

export interface InstallPlan {
  namespaces: PlannedObject[];
  /** The namespaces that objects or releases are in, and that neither an addon nor Kubernetes defines. */
  missingNamespaces: string[];
  crds: PlannedObject[];
  addons: AddonPlan[];
  /** Hooks that neither an install nor an upgrade runs. Tests come last, since they matter least to the reader. */
  leftOut: PlannedObject[];
  /** Objects that a later manifest defines again. Applied in turn the later would win, and kustomize takes only one. */
  replaced: { object: PlannedObject; by: PlannedObject }[];
}

/** `otherCrds` are those of addons that are not installed with these. They tell which kinds have no namespace. */
export function planInstall(addons: readonly AddonObjects[], otherCrds: readonly Manifest[] = []): InstallPlan {
  const surroundings = surroundingsOf(addons);
  const crds = [...surroundings.crds, ...otherCrds];
  const all = addons.flatMap((addon) => addon.manifests.map((manifest) => placeObject(manifest, addon, crds)));
  const runs = ({ hook }: PlannedObject): boolean => isCreatedBy('install', hook) || isCreatedBy('upgrade', hook);

  const ordinary = all.filter(({ hook, id }) => !hook && id);
  const winners = new Map(ordinary.map((object) => [object.id, object]));
  const replaced = ordinary.flatMap((object) => {
    const by = winners.get(object.id);
    return by && by !== object ? [{ object, by }] : [];
  });
  const losers = new Set(replaced.map(({ object }) => object));
  const kept = all.filter((object) => runs(object) && !losers.has(object));

  const ordered = orderAddons(
    addons.map((addon) => {
      const own = kept.filter(({ key }) => key === addon.key);
      return { ...addon, own, manifests: own.map(({ manifest }) => manifest) };
    }),
  );
  const allNeeds = ordered.flatMap(({ needs }) => needs);
  const namespaces = kept.filter(({ kind, hook }) => kind === 'Namespace' && !hook);
  const defined = new Set([...STANDARD_NAMESPACES, ...namespaces.map(({ manifest }) => manifest.name)]);
  const used = new Set(
    [...addons.filter(({ isRelease }) => isRelease), ...kept].flatMap(({ namespace }) => namespace ?? []),
  );
  return {
    namespaces,
    missingNamespaces: [...used].filter((name) => isDnsLabel(name) && !defined.has(name)),
    crds: kept.filter(({ kind, hook }) => kind === 'CustomResourceDefinition' && !hook),
    addons: ordered.map(({ addon, needs }) => {
      const needed = allNeeds.filter(({ key }) => key === addon.key).flatMap(({ webhooks }) => webhooks);
      return { ...planAddon(addon, addon.own, needed, surroundings), needs };
    }),
    leftOut: all.filter((object) => !runs(object)).sort((a, b) => Number(isTest(a.hook)) - Number(isTest(b.hook))),
    replaced,
  };
}

/**
 * What `helm install` creates, each object once, in the best order for a tool that waits for nothing. A hook gives way
 * to an ordinary object of the same name.
 */
export function installedObjects({ namespaces, crds, addons }: InstallPlan): PlannedObject[] {
  const steps = addons.flatMap(({ hooks, objects }) => [...hooks['pre-install'], ...objects, ...hooks['post-install']]);
  const all = [...new Set([...namespaces, ...crds, ...steps])];
  const winners = new Map([...all, ...all.filter(({ hook }) => !hook)].map((object) => [object.id, object]));
  const once = all.filter((object) => !object.id || winners.get(object.id) === object);
  const last = once.filter(({ kind }) => interceptsRequests(kind));
  return [...once.filter(({ kind }) => !interceptsRequests(kind)), ...sortForApply(last)];
}

/** The hooks that `apply.sh` may run, and that `installedObjects` lacks. */
export function scriptOnlyHooks(plan: InstallPlan): PlannedObject[] {
  const installed = new Set(installedObjects(plan));
  return [...new Set(plan.addons.flatMap(({ hooks }) => Object.values(hooks).flat()))].filter(
    (object) => !installed.has(object),
  );
}

/** The object as it is written to a file or to the clipboard. */
export function textOf({ manifest, namespace }: PlannedObject): string {
  return portableText(manifest, namespace);
}

function placeObject(manifest: Manifest, addon: AddonObjects, crds: readonly Manifest[]): PlannedObject {
  const identity = identityOf(manifest, addon.namespace, crds);
  const hook = hookOf(manifest);
  // Deleting a namespace or a CRD deletes all that is in it, so one that an install needs is never run as a hook.
  const staysForGood = FOUNDATION.includes(manifest.kind) && isCreatedBy('install', hook);
  return {
    key: addon.key,
    kind: manifest.kind,
    manifest,
    id: manifest.name ? objectId(identity) : undefined,
    namespace: identity.namespace || undefined,
    hook: staysForGood ? undefined : hook,
  };
}

function planAddon(
  { key, namespace, manifests }: AddonObjects,
  own: readonly PlannedObject[],
  neededByOthers: readonly Webhook[],
  surroundings: Surroundings,
): Omit<AddonPlan, 'needs'> {
  const objects = sortForApply(own.filter(({ kind, hook }) => !hook && !FOUNDATION.includes(kind)));
  const hooksOf = (phase: Phase): PlannedObject[] =>
    own.filter(({ hook }) => hook?.events.includes(phase)).sort(compareHooks);
  const hooks = {
    'pre-install': hooksOf('pre-install'),
    'post-install': hooksOf('post-install'),
    'pre-upgrade': hooksOf('pre-upgrade'),
    'post-upgrade': hooksOf('post-upgrade'),
  };
  const behind = (webhooks: readonly Webhook[]): PlannedObject[] => {
    const workloads = new Set([...new Set(webhooks)].flatMap((one) => workloadsBehind(one, manifests, namespace)));
    return objects.filter(({ manifest }) => workloads.has(manifest));
  };
  const laterCreations = [...hooks['post-install'], ...hooks['post-upgrade']].flatMap(({ manifest }) =>
    creationsOf(manifest, namespace, surroundings),
  );
  const neededByHooks = manifests.flatMap(webhooksOf).filter((webhook) => laterCreations.some(webhook.receives));
  const beforePostHooks = behind(neededByHooks);
  const afterPostHooks = behind(neededByOthers).filter((workload) => !beforePostHooks.includes(workload));
  return { key, namespace, objects, hooks, awaited: { beforePostHooks, afterPostHooks } };
}

/** By weight, then by name. Hooks that tie keep the order in which Helm prints them, which is by kind. */
function compareHooks(a: PlannedObject, b: PlannedObject): number {
  const [first, second] = [a.manifest.name, b.manifest.name];
  return (a.hook?.weight ?? 0) - (b.hook?.weight ?? 0) || Number(first > second) - Number(first < second);
}
