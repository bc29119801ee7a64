import { Cursor } from '../kube/cursor.ts';
import { hookOf, isCreatedBy } from '../kube/hooks.ts';
import type { Manifest } from '../kube/manifest.ts';
import { type Creation, creationsOf, type Surroundings, type Webhook, webhooksOf } from '../kube/webhooks.ts';

/** What one addon prints, with its CRDs and its hooks. */
export interface AddonObjects {
  key: string;
  /** The namespace of the objects that name none. */
  namespace: string;
  /** Whether that namespace is created even if no object is in it, as it is for a Helm release. */
  isRelease?: boolean;
  manifests: readonly Manifest[];
  /** The addons whose APIs its templates looked for and found. */
  looksFor?: readonly string[];
}

/**
 * Why one addon needs another, the most pressing reason first:
 * - `api`: it has objects of a kind that the other defines and whose creation the other's pods must answer;
 * - `crd`: it has objects of a kind that the other defines;
 * - `namespace`: it has objects in a namespace that the other defines;
 * - `capability`: its templates look for an API that the other brings, so Helm would print something else without it;
 * - `webhook`: a webhook of the other sees its other objects or its pods, as a policy engine or a sidecar injector does.
 */
const REASONS = ['api', 'crd', 'namespace', 'capability', 'webhook'] as const;

export interface Need {
  key: string;
  reason: (typeof REASONS)[number];
  /** The other addon's webhooks that see this addon's objects. */
  webhooks: Webhook[];
}

export interface OrderedAddon<T> {
  addon: T;
  /** Only addons that come earlier. */
  needs: Need[];
}

/** What an addon asks of a cluster, and what it adds to one. */
interface Profile {
  key: string;
  looksFor: readonly string[];
  creations: Creation[];
  usedNamespaces: Set<string>;
  /** The API groups of its APIServices, and `resource.group` for each of its CRDs. */
  apis: Set<string>;
  namespaces: string[];
  webhooks: Webhook[];
}

/**
 * The addons in the order in which to install them: as given, except that each comes after those that it needs. Where
 * needs form a circle, the least pressing is dropped, so the result can be written as `dependsOn` or as sync waves.
 */
export function orderAddons<T extends AddonObjects>(addons: readonly T[]): OrderedAddon<T>[] {
  const surroundings = surroundingsOf(addons);
  const profiles = addons.map((addon) => profileOf(addon, surroundings));
  const wishes = profiles.flatMap((user, index) =>
    profiles.flatMap((provider, providerIndex) => {
      const need = provider === user ? undefined : needOf(user, provider);
      return need ? [{ key: user.key, need, reorders: providerIndex > index }] : [];
    }),
  );
  wishes.sort(
    (a, b) =>
      REASONS.indexOf(a.need.reason) - REASONS.indexOf(b.need.reason) || Number(a.reorders) - Number(b.reorders),
  );

  const nodes = new Map(addons.map((addon): [string, OrderedAddon<T>] => [addon.key, { addon, needs: [] }]));
  /** Adds an addon to `order`, after all that it needs. */
  const visit = (key: string, order: Set<OrderedAddon<T> | undefined>): typeof order => {
    const node = nodes.get(key);
    if (order.has(node)) return order;
    for (const need of node?.needs ?? []) visit(need.key, order);
    return order.add(node);
  };
  for (const { key, need } of wishes) {
    const closesCircle = visit(need.key, new Set()).has(nodes.get(key));
    if (!closesCircle) nodes.get(key)?.needs.push(need);
  }
  const order = new Set<OrderedAddon<T>>();
  for (const { key } of addons) visit(key, order);
  return [...order];
}

export function surroundingsOf(addons: readonly AddonObjects[]): Surroundings {
  const all = addons.flatMap(({ manifests }) => manifests);
  return {
    crds: all.filter(({ kind }) => kind === 'CustomResourceDefinition'),
    namespaces: new Map(all.filter(({ kind }) => kind === 'Namespace').map((manifest) => [manifest.name, manifest])),
  };
}

function profileOf({ key, namespace, manifests, looksFor = [] }: AddonObjects, surroundings: Surroundings): Profile {
  const created = manifests.filter((manifest) => {
    const hook = hookOf(manifest);
    return isCreatedBy('install', hook) || isCreatedBy('upgrade', hook);
  });
  return {
    key,
    looksFor,
    creations: created.flatMap((manifest) => creationsOf(manifest, namespace, surroundings)),
    usedNamespaces: new Set([namespace, ...created.flatMap((manifest) => manifest.namespace ?? [])]),
    apis: new Set(created.flatMap(apisOf)),
    namespaces: created.filter(({ kind }) => kind === 'Namespace').map(({ name }) => name),
    webhooks: created.flatMap(webhooksOf),
  };
}

function apisOf({ kind, object }: Manifest): string[] {
  const spec = new Cursor(object).at('spec');
  if (kind === 'CustomResourceDefinition') return [`${spec.at('names.plural').text}.${spec.at('group').text}`];
  return kind === 'APIService' && spec.at('service').exists ? [spec.at('group').text] : [];
}

function needOf(user: Profile, provider: Profile): Need | undefined {
  const defines = ({ apis }: Profile, { group, resource }: Creation): boolean =>
    apis.has(`${resource}.${group}`) || apis.has(group);
  const custom = user.creations.filter((creation) => defines(provider, creation) && !defines(user, creation));
  const webhooks = provider.webhooks.filter((webhook) => user.creations.some(webhook.receives));
  const holds: Record<Need['reason'], boolean> = {
    api: webhooks.some((webhook) => custom.some(webhook.receives)),
    crd: custom.length > 0,
    namespace: provider.namespaces.some((name) => user.usedNamespaces.has(name) && !user.namespaces.includes(name)),
    capability: user.looksFor.includes(provider.key),
    webhook: webhooks.length > 0,
  };
  const reason = REASONS.find((candidate) => holds[candidate]);
  return reason && { key: provider.key, reason, webhooks };
}
