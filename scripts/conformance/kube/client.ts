import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { dirname, join } from 'node:path';
import type { Json } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { readValues } from '../../../src/data/yaml/values.ts';

export interface Answer {
  status: number;
  body: Json;
  warnings: string[];
}

export interface ServedKind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  verbs: string[];
}

/** Speaks to the throwaway server of `scripts/with-apiserver`, and to no other. */
export class Client {
  private readonly server: URL;
  private readonly token: string;
  private readonly agent: Agent;

  constructor() {
    const file = process.env.KUBECONFIG;
    if (!file || !process.env.ADDONSMITH_APISERVER) throw new Error('no throwaway API server was started');
    const config = readValues(readFileSync(file, 'utf8'), 'go');
    this.server = new URL(String(getAt(config, ['clusters', 0, 'cluster', 'server'])));
    this.token = String(getAt(config, ['users', 0, 'user', 'token']));
    this.agent = new Agent({ ca: readFileSync(join(dirname(file), 'apiserver.crt')), keepAlive: true });
  }

  send(method: string, path: string, body?: Json): Promise<Answer> {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': 'application/json' };
    return new Promise((resolve, reject) => {
      const sent = request(new URL(path, this.server), { method, headers, agent: this.agent }, (response) => {
        const chunks: Buffer[] = [];
        response.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
        response.on('end', () => {
          const text = Buffer.concat(chunks).toString();
          resolve({
            status: response.statusCode ?? 0,
            body: text.startsWith('{') ? JSON.parse(text) : text,
            warnings: (response.headersDistinct.warning ?? []).map((header) =>
              header.replace(/^299 - "|"$/g, '').replace(/\\(.)/g, '$1'),
            ),
          });
        });
      });
      sent.on('error', reject).end(body === undefined ? undefined : JSON.stringify(body));
    });
  }

  async get<T>(path: string): Promise<T> {
    const { status, body } = await this.send('GET', path);
    if (status !== 200) throw new Error(`GET ${path} answered ${status}`);
    return body as T;
  }

  async minor(): Promise<number> {
    return Number((await this.get<{ gitVersion: string }>('/version')).gitVersion.split('.')[1]);
  }

  async servedKinds(): Promise<ServedKind[]> {
    type Resource = { name: string; kind: string; namespaced: boolean; verbs: string[] };
    const { groups } = await this.get<{ groups: { versions: { groupVersion: string }[] }[] }>('/apis');
    const kinds: ServedKind[] = [];
    for (const apiVersion of ['v1', ...groups.flatMap(({ versions }) => versions.map((v) => v.groupVersion))]) {
      // The group of a CRD that comes or goes is listed for a moment without its resources.
      const { resources = [] } = (await this.send('GET', apiRoot(apiVersion))).body as { resources?: Resource[] };
      for (const { name, kind, namespaced, verbs } of resources) {
        if (!name.includes('/')) kinds.push({ apiVersion, kind, plural: name, namespaced, verbs });
      }
    }
    return kinds;
  }

  close(): void {
    this.agent.destroy();
  }
}

export function apiRoot(apiVersion: string): string {
  return apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
}
