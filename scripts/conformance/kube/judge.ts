import { setTimeout } from 'node:timers/promises';
import type { Finding } from '../../../src/data/finding.ts';
import { isObject, type Json, type JsonObject, setKey } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import type { Manifest } from '../../../src/kube/manifest.ts';
import { apiRoot, Client, type ServedKind } from './client.ts';

export interface Verdict {
  accepted: boolean;
  message: string;
  warnings: string[];
}

/** `kubectl apply` drops the nulls of maps before it creates an object. */
function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const object: JsonObject = {};
  for (const [key, item] of Object.entries(value)) if (item !== null) setKey(object, key, withoutNulls(item));
  return object;
}

/** Asks the throwaway server what it says to objects, by dry runs. */
export class Judge {
  readonly minor: number;
  private readonly client: Client;
  private kinds: ServedKind[];
  private readonly namespaces = new Set(['default']);
  private readonly defined: string[] = [];

  private constructor(client: Client, minor: number, kinds: ServedKind[]) {
    this.client = client;
    this.minor = minor;
    this.kinds = kinds;
  }

  static async connect(): Promise<Judge> {
    const client = new Client();
    return new Judge(client, await client.minor(), await client.servedKinds());
  }

  /** Whether the server refuses unknown fields. Before 1.25 that was left to kubectl. */
  private get isStrict(): boolean {
    return this.minor >= 25;
  }

  /** Keeps the errors that this server is able to confirm. */
  errorsAmong(findings: Finding[]): Finding[] {
    return findings.filter(({ severity, rule }) => severity === 'error' && (this.isStrict || rule !== 'unknown-field'));
  }

  async dryRun(object: JsonObject): Promise<Verdict> {
    const served = this.kinds.find(({ apiVersion, kind }) => apiVersion === object.apiVersion && kind === object.kind);
    if (!served) return { accepted: false, message: 'no such kind', warnings: [] };
    const namespace = String(getAt(object, ['metadata', 'namespace']) || 'default');
    if (served.namespaced && !this.namespaces.has(namespace)) {
      await this.client.send('POST', '/api/v1/namespaces', { metadata: { name: namespace } });
      this.namespaces.add(namespace);
    }
    const scope = served.namespaced ? `/namespaces/${encodeURIComponent(namespace)}` : '';
    const query = this.isStrict ? 'dryRun=All&fieldValidation=Strict' : 'dryRun=All';
    const path = `${apiRoot(served.apiVersion)}${scope}/${served.plural}?${query}`;
    const { status, body, warnings } = await this.client.send('POST', path, withoutNulls(object)).catch(async () => {
      // A few objects make the server's handler panic and drop the connection. A server that is gone throws here.
      await this.client.minor();
      return { status: 500, body: 'the server dropped the connection', warnings: [] };
    });
    // The server reports a name that is taken only once the object has passed validation.
    const accepted = status < 300 || getAt(body, ['reason']) === 'AlreadyExists';
    return { accepted, message: accepted ? '' : String(getAt(body, ['message']) ?? body), warnings };
  }

  /** Stores CRDs until `forget`, so that their kinds can be tried. One with a conversion webhook is never stored. */
  async define(crds: readonly Manifest[]): Promise<void> {
    for (const { object, apiVersion, name } of crds) {
      if (getAt(object, ['spec', 'conversion', 'strategy']) === 'Webhook') continue;
      const path = `${apiRoot(apiVersion)}/customresourcedefinitions`;
      const { status } = await this.client.send('POST', path, withoutNulls(object));
      if (status < 300) this.defined.push(`${path}/${name}`);
    }
    if (!this.defined.length) return;
    const wanted = this.defined.map((path) => path.slice(path.lastIndexOf('/') + 1));
    for (let attempt = 0; attempt < 50; attempt++) {
      this.kinds = await this.client.servedKinds();
      const known = new Set(this.kinds.map(({ plural, apiVersion }) => `${plural}.${apiVersion.split('/')[0]}`));
      if (wanted.every((name) => known.has(name))) return;
      await setTimeout(200);
    }
    throw new Error('the server did not start to serve the CRDs');
  }

  /** Deletes the stored CRDs, and waits until they are gone. */
  async forget(): Promise<void> {
    for (const path of this.defined) await this.client.send('DELETE', path);
    for (const path of this.defined.splice(0)) {
      for (let attempt = 0; attempt < 100 && (await this.client.send('GET', path)).status === 200; attempt++)
        await setTimeout(100);
    }
  }

  async close(): Promise<void> {
    await this.forget();
    this.client.close();
  }
}
