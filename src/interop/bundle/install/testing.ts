/** Small addons for the tests of the install order. */
import type { JsonObject } from '../../../data/json.ts';
import { readManifests } from '../../../kube/manifest.ts';
import type { AddonObjects } from '../../addon-order.ts';

/** An addon whose namespace has the name of its key. */
export function addon(key: string, ...objects: JsonObject[]): AddonObjects {
  const text = objects.map((item) => `${JSON.stringify(item)}\n`).join('---\n');
  return { key, namespace: key, manifests: readManifests(text).manifests };
}

export function object(type: string, name: string, rest: JsonObject = {}, metadata: JsonObject = {}): JsonObject {
  const [apiVersion = '', kind = ''] = type.includes(' ') ? type.split(' ') : ['v1', type];
  return { apiVersion, kind, metadata: { name, ...metadata }, ...rest };
}

export function hook(type: string, name: string, events: string, annotations: JsonObject = {}): JsonObject {
  const prefixed = Object.entries(annotations).map(([key, value]) => [`helm.sh/hook-${key}`, value]);
  return object(type, name, {}, { annotations: { 'helm.sh/hook': events, ...Object.fromEntries(prefixed) } });
}

export function deployment(name: string, container: JsonObject = {}): JsonObject {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name, image: `${name}:1`, ...container }] } };
  return object('apps/v1 Deployment', name, { spec: { selector: { matchLabels: labels }, template } });
}

/** The CRD of a kind in the group `example.org`. */
export function crd(kind: string, spec: JsonObject = {}): JsonObject {
  const plural = `${kind.toLowerCase()}s`;
  return object('apiextensions.k8s.io/v1 CustomResourceDefinition', `${plural}.example.org`, {
    spec: { group: 'example.org', scope: 'Namespaced', names: { kind, plural }, ...spec },
  });
}

export function custom(kind: string): JsonObject {
  return object(`example.org/v1 ${kind}`, 'one');
}

/** A Deployment named `answer` and its Service, in the namespace of their addon. */
export const SERVER = [deployment('answer'), object('Service', 'answer', { spec: { selector: { app: 'answer' } } })];

/** A webhook that `SERVER` answers in that namespace. */
export function webhook(namespace: string, group: string, resource: string, rest: JsonObject = {}): JsonObject {
  const rules = [{ operations: ['CREATE'], apiGroups: [group], apiVersions: ['*'], resources: [resource] }];
  return object('admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration', namespace, {
    webhooks: [{ name: 'a.example.org', clientConfig: { service: { namespace, name: 'answer' } }, rules, ...rest }],
  });
}
