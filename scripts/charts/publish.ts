/** Publishes charts on loopback with the real tools, for tests and the benchmark. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { hashSync } from 'bcryptjs';
import type { Login } from '../../src/sources/remote/download.ts';

export interface LoopbackServer {
  /** `127.0.0.1:PORT` */
  host: string;
  url: string;
  close(): void;
}

/** An environment in which Helm and Addonsmith find no logins, caches, proxies or mirror but those put in `home`. */
export function isolatedEnvironment(home: string): Record<string, string> {
  return { PATH: process.env.PATH ?? '', HOME: home, XDG_CACHE_HOME: join(home, 'cache') };
}

/** Runs Helm asynchronously, because it may be talking to a server in this same process. */
export async function helm(env: Record<string, string>, ...args: string[]): Promise<string> {
  return (await promisify(execFile)('helm', args, { env, maxBuffer: 2 ** 28 })).stdout;
}

/** A chart that prints its name, its version and the value `greeting`. Gives its folder. */
export function writeChart(parent: string, name: string, version: string, moreMetadata = ''): string {
  mkdirSync(parent, { recursive: true });
  const folder = join(mkdtempSync(join(parent, 'chart-')), name);
  mkdirSync(join(folder, 'templates'), { recursive: true });
  writeFileSync(join(folder, 'Chart.yaml'), `apiVersion: v2\nname: ${name}\nversion: ${version}\n${moreMetadata}`);
  writeFileSync(join(folder, 'values.yaml'), 'greeting: hello\n');
  writeFileSync(
    join(folder, 'templates', 'map.yaml'),
    `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-{{ .Chart.Name }}
data:
  version: {{ .Chart.Version | quote }}
  greeting: {{ .Values.greeting | quote }}
`,
  );
  return folder;
}

/** Packages the charts into `folder`, and indexes it. */
export async function makeRepository(folder: string, charts: string[], env: Record<string, string>): Promise<void> {
  await helm(env, 'package', ...charts, '--destination', folder);
  await helm(env, 'repo', 'index', folder);
}

export async function listen(respond: RequestListener): Promise<LoopbackServer> {
  const server = createServer(respond);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    url: `http://${host}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Starts Debian's `docker-registry`, without TLS. Several may share one `storage` folder. */
export async function startRegistry(storage: string, login?: Login): Promise<LoopbackServer> {
  mkdirSync(storage, { recursive: true });
  const settings = mkdtempSync(join(storage, 'settings-'));
  const passwords = join(settings, 'htpasswd');
  if (login) writeFileSync(passwords, `${login.username}:${hashSync(login.password, 4)}\n`);
  const config = {
    version: '0.1',
    log: { accesslog: { disabled: true } },
    storage: { filesystem: { rootdirectory: storage } },
    http: { addr: '127.0.0.1:0' },
    ...(login && { auth: { htpasswd: { realm: 'test', path: passwords } } }),
  };
  writeFileSync(join(settings, 'config.yaml'), JSON.stringify(config));
  const registry = spawn('docker-registry', ['serve', join(settings, 'config.yaml')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const host = await new Promise<string>((resolve, reject) => {
    let last = '';
    registry.on('error', reject).on('exit', () => reject(new Error(`docker-registry ended: ${last}`)));
    createInterface(registry.stderr).on('line', (line) => {
      last = line;
      const [, address] = /listening on (127\.0\.0\.1:\d+)/.exec(line) ?? [];
      if (address) resolve(address);
    });
  });
  return { host, url: `oci://${host}`, close: () => void registry.kill() };
}
