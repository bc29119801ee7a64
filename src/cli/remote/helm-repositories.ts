/** What `helm repo add` has stored. The file is read at each use, so a running `serve` sees a new login. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../data/input-error.ts';
import { getKey, type Json } from '../../data/json.ts';
import { decodeText } from '../../data/text.ts';
import { readValues } from '../../data/yaml/values.ts';
import { parseRepositoryAddress } from '../../sources/remote/address.ts';
import type { Login } from '../../sources/remote/download.ts';
import { loginIn } from '../../sources/remote/repository.ts';
import { type EnvironmentVariables, helmConfigFolder } from './folders.ts';

export interface HelmRepository {
  url: URL;
  login?: Login;
  caFile: string;
  certFile: string;
  keyFile: string;
  skipsVerification: boolean;
}

function readHelmRepositories(env: EnvironmentVariables): HelmRepository[] {
  const file = env.HELM_REPOSITORY_CONFIG || join(helmConfigFolder(env), 'repositories.yaml');
  if (!existsSync(file)) return [];
  try {
    const listed = getKey(readValues(decodeText(readFileSync(file)), 'go'), 'repositories');
    return Array.isArray(listed) ? listed.flatMap(readRepository) : [];
  } catch (error) {
    // The parser's message may quote a password.
    const line = error instanceof InputError ? error.place.line : undefined;
    throw new InputError("Helm's list of repositories cannot be read", { file, line });
  }
}

function readRepository(entry: Json): HelmRepository[] {
  const textAt = (key: string): string => String(getKey(entry, key) ?? '');
  if (!/^https?:\/\//i.test(textAt('url')) || !URL.canParse(textAt('url'))) return [];
  const url = parseRepositoryAddress(textAt('url'));
  const [username, password] = [textAt('username'), textAt('password')];
  return [
    {
      url,
      login: username && password ? { username, password } : loginIn(url),
      caFile: textAt('caFile'),
      certFile: textAt('certFile'),
      keyFile: textAt('keyFile'),
      skipsVerification: getKey(entry, 'insecure_skip_tls_verify') === true,
    },
  ];
}

/** Helm's repositories with the URL's origin, longest path first. The `holding` ones are a prefix of the URL. */
export function repositoriesAt(
  url: URL,
  env: EnvironmentVariables,
): { holding: HelmRepository[]; others: HelmRepository[] } {
  const near = readHelmRepositories(env)
    .filter((repository) => repository.url.origin === url.origin)
    .sort((a, b) => b.url.pathname.length - a.url.pathname.length);
  const holding = near.filter((repository) => url.pathname.startsWith(repository.url.pathname));
  return { holding, others: near.filter((repository) => !holding.includes(repository)) };
}
