/** Which requests the API server hands to an addon's own pods, so that they fail until those pods are ready. */
import { isObject } from '../data/json.ts';
import { getAt } from '../data/path.ts';
import { splitApiVersion } from './api/table.ts';
import { Cursor } from './cursor.ts';
import { findDefinition, isNamespaced } from './kinds.ts';
import type { Manifest } from './manifest.ts';
import { podTemplateOf } from './pod-spec.ts';
import { matchesLabels, matchesSelector } from './selector.ts';

const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet'];

/** The creation of one object, as the rules and selectors of a webhook see it. */
export interface Creation {
  group: string;
  version: string;
  resource: string;
  labels: Cursor;
  /** Absent for an object of the whole cluster that is not itself a namespace. */
  namespaceLabels: Cursor | undefined;
}

/** An admission webhook, a CRD's conversion webhook or an aggregated API. */
export interface Webhook {
  /** Absent where it is called by URL. */
  service: { namespace: string; name: string } | undefined;
  receives(creation: Creation): boolean;
}

export interface Surroundings {
  crds: readonly Manifest[];
  /** The Namespace objects, by name. Any other namespace is taken to have no labels of its own. */
  namespaces: ReadonlyMap<string, Manifest>;
}

/** The creation of an object and, for a workload, that of its pods. `home` is the namespace of one that names none. */
export function creationsOf(manifest: Manifest, home: string, { crds, namespaces }: Surroundings): Creation[] {
  const root = new Cursor(manifest.object);
  const inside = isNamespaced(manifest, crds) ? (manifest.namespace ?? home) : undefined;
  const namespace = manifest.kind === 'Namespace' ? manifest.name : inside;
  const namespaceLabels = namespace === undefined ? undefined : labelsOfNamespace(namespace, namespaces.get(namespace));
  const resource = findDefinition(manifest, crds)?.at('names.plural').text ?? guessPlural(manifest.kind);
  const own = {
    ...splitApiVersion(manifest.apiVersion),
    resource,
    labels: root.at('metadata.labels'),
    namespaceLabels,
  };
  const pod = podTemplateOf(root);
  if (!pod) return [own];
  return [own, { group: '', version: 'v1', resource: 'pods', labels: pod.at('metadata.labels'), namespaceLabels }];
}

export function webhooksOf({ kind, object }: Manifest): Webhook[] {
  const root = new Cursor(object);
  const spec = root.at('spec');
  switch (kind) {
    case 'MutatingWebhookConfiguration':
    case 'ValidatingWebhookConfiguration':
      return root.all('webhooks.*').map((webhook) => ({
        service: serviceAt(webhook.at('clientConfig.service')),
        receives: (creation) => admits(webhook, creation),
      }));
    case 'APIService': {
      const service = serviceAt(spec.at('service'));
      return service ? [{ service, receives: ({ group }) => group === spec.at('group').text }] : [];
    }
    case 'CustomResourceDefinition': {
      if (spec.at('conversion.strategy').text !== 'Webhook') return [];
      const receives = ({ group, resource }: Creation): boolean =>
        group === spec.at('group').text && resource === spec.at('names.plural').text;
      return [{ service: serviceAt(spec.at('conversion.webhook.clientConfig.service')), receives }];
    }
    default:
      return [];
  }
}

/**
 * The workloads among an addon's manifests that answer a webhook. Where the webhook's Service selects none of them, an
 * operator probably creates its pods, and all the workloads count.
 */
export function workloadsBehind({ service }: Webhook, manifests: readonly Manifest[], home: string): Manifest[] {
  if (!service) return [];
  const workloads = manifests.filter(({ kind, apiVersion }) => WORKLOADS.includes(kind) && apiVersion === 'apps/v1');
  const isNear = ({ namespace = home }: Manifest): boolean => namespace === service.namespace;
  const found = manifests.find((other) => other.kind === 'Service' && other.name === service.name && isNear(other));
  const selector = new Cursor(found?.object).at('spec.selector');
  const selected = workloads.filter(
    (workload) =>
      isNear(workload) &&
      selector.filled &&
      matchesLabels(selector, new Cursor(workload.object).at('spec.template.metadata.labels')),
  );
  return selected.length ? selected : workloads;
}

function admits(webhook: Cursor, { group, version, resource, labels, namespaceLabels }: Creation): boolean {
  const names = (list: Cursor, ...wanted: string[]): boolean =>
    list.texts.some((item) => item === '*' || wanted.includes(item));
  const anyVersion = webhook.at('matchPolicy').text !== 'Exact';
  const matchesRule = (rule: Cursor): boolean =>
    names(rule.at('operations'), 'CREATE') &&
    names(rule.at('apiGroups'), group) &&
    (anyVersion || names(rule.at('apiVersions'), version)) &&
    names(rule.at('resources'), resource, '*/*');
  return (
    webhook.all('rules.*').some(matchesRule) &&
    matchesSelector(webhook.at('objectSelector'), labels) &&
    (!namespaceLabels || matchesSelector(webhook.at('namespaceSelector'), namespaceLabels))
  );
}

function serviceAt(service: Cursor): Webhook['service'] {
  return service.exists ? { namespace: service.at('namespace').text, name: service.at('name').text } : undefined;
}

function labelsOfNamespace(name: string, namespace: Manifest | undefined): Cursor {
  const own = getAt(namespace?.object, ['metadata', 'labels']);
  return new Cursor({ ...(isObject(own) && own), 'kubernetes.io/metadata.name': name });
}

/** Guesses the resource name of a kind. For the built-in kinds, English plural rules are always right. */
function guessPlural(kind: string): string {
  const singular = kind.toLowerCase();
  if (singular === 'endpoints') return singular;
  return singular.endsWith('s') ? `${singular}es` : `${singular.replace(/(?<![aeiou])y$/, 'ie')}s`;
}
