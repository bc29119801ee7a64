/** What `helm registry login` has stored and, as in Helm, what `docker login` has. */
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../data/input-error.ts';
import { getKey, isObject, type Json } from '../../data/json.ts';
import { decodeText } from '../../data/text.ts';
import { FetchError } from '../../sources/remote/charts.ts';
import type { RegistryLogin } from '../../sources/remote/registry-session.ts';
import { type EnvironmentVariables, helmConfigFolder, homeFolder } from './folders.ts';

const DOCKER_HUB = 'https://index.docker.io/v1/';
const HELPER_TIMEOUT_MS = 60_000;

export async function findRegistryLogin(host: string, env: EnvironmentVariables): Promise<RegistryLogin | undefined> {
  const server = /^(registry-1\.)?docker\.io$/.test(host) ? DOCKER_HUB : host;
  const files = [
    env.HELM_REGISTRY_CONFIG || join(helmConfigFolder(env), 'registry', 'config.json'),
    join(env.DOCKER_CONFIG || join(homeFolder(env), '.docker'), 'config.json'),
  ];
  for (const file of files.filter((path) => existsSync(path))) {
    const config = readConfig(file);
    const helper = getKey(getKey(config, 'credHelpers'), server) || getKey(config, 'credsStore');
    const login = helper ? await askHelper(String(helper), server, env) : storedLogin(config, server);
    if (login) return login;
  }
  return undefined;
}

function readConfig(file: string): Json {
  try {
    return JSON.parse(decodeText(readFileSync(file)).trim() || '{}');
  } catch {
    // The parser's message may quote a password.
    throw new InputError('the registry logins in it cannot be read as JSON', { file });
  }
}

function storedLogin(config: Json, server: string): RegistryLogin | undefined {
  const auths = getKey(config, 'auths');
  // Older tools wrote an address where the host belongs.
  const isFor = ([key]: [string, Json]): boolean => key.replace(/^https?:\/\/|\/.*/g, '') === server;
  const entry = getKey(auths, server) ?? Object.entries(isObject(auths) ? auths : {}).find(isFor)?.[1];
  const textAt = (key: string): string => String(getKey(entry, key) ?? '');
  if (textAt('identitytoken')) return { identityToken: textAt('identitytoken') };
  const pair = /^([^:]*):(.*)$/s.exec(Buffer.from(textAt('auth'), 'base64').toString());
  const [, username = textAt('username'), password = textAt('password')] = pair ?? [];
  return username || password ? { username, password } : undefined;
}

/** Docker's protocol for credential helpers: the server on standard input, and JSON on standard output. */
function askHelper(helper: string, server: string, env: EnvironmentVariables): Promise<RegistryLogin | undefined> {
  const program = `docker-credential-${helper}`;
  return new Promise((resolve, reject) => {
    const fail = (problem: string): void =>
      reject(
        new FetchError('login', `the credential helper ${program} ${problem}, so there is no login for ${server}`),
      );
    const child = execFile(program, ['get'], { env, timeout: HELPER_TIMEOUT_MS }, (error, output) => {
      if (error?.code === 'ENOENT') return fail('is not on PATH');
      if (error) return output.includes('credentials not found') ? resolve(undefined) : fail('failed');
      try {
        const { Username: username, Secret: password } = JSON.parse(output);
        if (!password) resolve(undefined);
        else resolve(username === '<token>' ? { identityToken: password } : { username, password });
      } catch {
        fail('did not answer with JSON');
      }
    });
    // A helper may exit without reading.
    child.stdin?.on('error', () => {}).end(server);
  });
}
