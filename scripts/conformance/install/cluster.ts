/** The throwaway server as a cluster to install into: what it holds, how to empty it, and a stand-in for its Job controller. */
import { setTimeout } from 'node:timers/promises';
import { getKey, isObject, type Json, type JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { apiRoot, type Client } from '../kube/client.ts';

/** Kinds that the server creates by itself, and that are therefore not part of any install. */
const NOT_INSTALLED = /^(Event|Lease|IPAddress|APIService|ComponentStatus|Endpoints|FlowSchema)$/;
const ASSIGNED_METADATA = ['uid', 'resourceVersion', 'creationTimestamp', 'generation', 'managedFields'];
/** How Helm and kubectl keep track of their objects, and what the server picks anew for each object. */
const BOOKKEEPING =
  /^(meta\.helm\.sh\/.*|kubectl\.kubernetes\.io\/last-applied-configuration|(batch\.kubernetes\.io\/)?controller-uid|clusterIPs?|nodePort)$/;

/** Objects by their path in the API. */
export type Stored = Map<string, JsonObject>;

export async function storedObjects(client: Client): Promise<Stored> {
  const stored: Stored = new Map();
  for (const { apiVersion, kind, plural, verbs } of await client.servedKinds()) {
    if (!verbs.includes('list') || NOT_INSTALLED.test(kind)) continue;
    for (const item of await list(client, `${apiRoot(apiVersion)}/${plural}`)) {
      const namespace = getAt(item, ['metadata', 'namespace']);
      const place = `${apiRoot(apiVersion)}${namespace ? `/namespaces/${namespace}` : ''}`;
      stored.set(`${place}/${plural}/${nameOf(item)}`, item);
    }
  }
  return stored;
}

/** What was added since `before`, without all that differs between two installs of the same thing. */
export async function installedSince(client: Client, before: Stored): Promise<Record<string, Json>> {
  const added = [...(await storedObjects(client))].filter(
    ([path, { type }]) => !before.has(path) && type !== 'helm.sh/release.v1',
  );
  return Object.fromEntries(
    added.map(([path, { status: _status, metadata, ...rest }]) => {
      const own = Object.entries(isObject(metadata) ? metadata : {}).filter(
        ([key]) => !ASSIGNED_METADATA.includes(key),
      );
      return [path, withoutBookkeeping({ ...rest, metadata: Object.fromEntries(own) }, path.split('/').at(-1))];
    }),
  );
}

function withoutBookkeeping(value: Json, name: string | undefined, parentKey = ''): Json {
  if (Array.isArray(value)) return value.map((item) => withoutBookkeeping(item, name));
  if (!isObject(value)) return value;
  // Helm marks each object as its own, and labels a namespace that it creates with its name.
  const isHelmLabel = (key: string, text: Json): boolean =>
    parentKey === 'labels' &&
    ((key === 'app.kubernetes.io/managed-by' && text === 'Helm') || (key === 'name' && text === name));
  const entries = Object.entries(value)
    .filter(([key, item]) => !BOOKKEEPING.test(key) && !isHelmLabel(key, item))
    .map(([key, item]): [string, Json] => [key, withoutBookkeeping(item, name, key)])
    .filter(([key, item]) => !['labels', 'annotations'].includes(key) || JSON.stringify(item) !== '{}');
  return Object.fromEntries(entries);
}

/** Deletes what was added since `before`. No controller empties a namespace here, so that is done by hand. */
export async function emptyCluster(client: Client, before: Stored): Promise<void> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const added = [...(await storedObjects(client))].filter(([path]) => !before.has(path));
    if (!added.length) return;
    const isNamespace = (path: string): boolean => /^\/api\/v1\/namespaces\/[^/]+$/.test(path);
    const contents = added.filter(([path]) => !isNamespace(path));
    for (const [path] of contents.length ? contents : added) {
      const { body } = await client.send('DELETE', `${path}?propagationPolicy=Background&gracePeriodSeconds=0`);
      if (isNamespace(path) && isObject(body)) await client.send('PUT', `${path}/finalize`, { ...body, spec: {} });
    }
    await setTimeout(100);
  }
  throw new Error('the server could not be emptied');
}

/**
 * Acts as the Job controller while `action` runs. It marks each new Job as failed if its name contains `fails`, and as
 * complete otherwise. For each hook Job, `runs` records its name, its image and the objects that its namespace held at
 * that moment.
 */
export async function withJobController<T>(
  client: Client,
  action: () => Promise<T>,
): Promise<{ result: T; runs: string[] }> {
  const runs: string[] = [];
  let isDone = false;
  const control = async (): Promise<void> => {
    while (!isDone) {
      const waiting = (await list(client, '/apis/batch/v1/jobs')).filter(
        (job) => !getAt(job, ['status', 'conditions']),
      );
      for (const job of waiting) {
        const namespace = getAt(job, ['metadata', 'namespace']);
        const neighbours = await Promise.all(
          ['/api/v1:serviceaccounts', '/api/v1:configmaps', '/apis/apps/v1:deployments'].map(async (place) =>
            (await list(client, place.replace(':', `/namespaces/${namespace}/`))).map(nameOf),
          ),
        );
        const path = `/apis/batch/v1/namespaces/${namespace}/jobs/${nameOf(job)}/status`;
        const { status } = await client.send('PUT', path, { ...job, status: endOf(nameOf(job)) });
        const image = getAt(job, ['spec', 'template', 'spec', 'containers', 0, 'image']);
        const isHook = getAt(job, ['metadata', 'annotations', 'helm.sh/hook']) !== undefined;
        if (status === 200 && isHook) runs.push(`${nameOf(job)} (${image}) beside ${neighbours.flat().join(', ')}`);
      }
      await setTimeout(150);
    }
  };
  const finish = (): void => {
    isDone = true;
  };
  const [result] = await Promise.all([action().finally(finish), control()]);
  return { result, runs };
}

function endOf(name: string): JsonObject {
  const now = new Date().toISOString().replace(/\.\d+/, '');
  const conditions = (...types: string[]): Json => types.map((type) => ({ type, status: 'True' }));
  return name.includes('fails')
    ? { startTime: now, failed: 1, conditions: conditions('FailureTarget', 'Failed') }
    : { startTime: now, completionTime: now, succeeded: 1, conditions: conditions('SuccessCriteriaMet', 'Complete') };
}

/** Lists objects. A kind whose CRD has just been deleted counts as having none. */
async function list(client: Client, path: string): Promise<JsonObject[]> {
  const { status, body } = await client.send('GET', path);
  if (status !== 200 && status !== 404) throw new Error(`GET ${path} answered ${status}`);
  const items = getKey(body, 'items');
  return Array.isArray(items) ? items.filter(isObject) : [];
}

function nameOf(object: JsonObject): string {
  return String(getAt(object, ['metadata', 'name']));
}
