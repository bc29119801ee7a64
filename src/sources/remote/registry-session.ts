/** Requests to one repository of an OCI registry, with the answers to its Basic or Bearer challenge. */
import { getKey, type Json } from '../../data/json.ts';
import { decodeText } from '../../data/text.ts';
import { describeUrl, isLoopback, type RegistryAddress } from './address.ts';
import { FetchError, type FetchOptions } from './charts.ts';
import {
  type Answer,
  basicAuthorization,
  type Download,
  download,
  isDenied,
  type Login,
  type Network,
  requestOnce,
  unexpectedStatus,
} from './download.ts';

/** The size of a manifest that the distribution spec asks every client to take. */
export const MAX_JSON_BYTES = 4 * 1024 * 1024;

/** An identity token is exchanged for access by OAuth 2. */
export type RegistryLogin = Login | { identityToken: string };

export type FindRegistryLogin = (host: string) => Promise<RegistryLogin | undefined>;

export class RegistrySession {
  readonly address: RegistryAddress;
  private readonly network: Network;
  private readonly findLogin: FindRegistryLogin;
  private readonly options: FetchOptions;
  private base: URL;
  private hasScheme = false;
  private login?: RegistryLogin;
  private authorization?: string;

  constructor(address: RegistryAddress, network: Network, findLogin: FindRegistryLogin, options: FetchOptions) {
    this.address = address;
    this.network = network;
    this.findLogin = findLogin;
    this.options = options;
    const host = address.host === 'docker.io' ? 'registry-1.docker.io' : address.host;
    this.base = new URL(`https://${host}/v2/${address.name}/`);
  }

  /** `path` is relative to the repository, as in `tags/list`. The status is 200 or 404, or else this throws. */
  async get(path: string, wanted: Omit<Download, 'url'>): Promise<Answer> {
    if (!this.hasScheme) await this.chooseScheme();
    let answer = await this.send(path, wanted);
    // Only the registry's own challenge is answered. A blob store behind a redirect must not direct the login.
    if (answer.status === 401 && answer.url.origin === this.base.origin) {
      this.authorization = await this.answerChallenge(answer);
      answer = await this.send(path, wanted);
    }
    if (isDenied(answer) && answer.url.origin === this.base.origin) throw this.denied(answer);
    if (answer.status !== 200 && answer.status !== 404) throw unexpectedStatus(answer);
    return answer;
  }

  private send(path: string, wanted: Omit<Download, 'url'>): Promise<Answer> {
    const url = new URL(path, this.base);
    const authorization = url.origin === this.base.origin ? this.authorization : undefined;
    return download({ ...wanted, url, authorization }, this.network, this.options);
  }

  /** As with Docker, a registry on this machine may do without TLS. One that has it refuses a plain request, or hangs up. */
  private async chooseScheme(): Promise<void> {
    this.hasScheme = true;
    if (!isLoopback(this.base)) return;
    const url = new URL(`http://${this.address.host}/v2/`);
    const needsTls = await requestOnce(
      { url, subject: url.host, maxBytes: MAX_JSON_BYTES },
      this.network,
      this.options,
    ).then(
      ({ status }) => status === 400,
      (error) => (error instanceof FetchError && error.kind === 'interrupted') || Promise.reject(error),
    );
    if (!needsTls) this.base = new URL(this.base.pathname, url);
  }

  private async answerChallenge(refusal: Answer): Promise<string> {
    const challenge = refusal.header('www-authenticate') ?? '';
    this.login ??= await this.findLogin(this.address.host);
    if (/^bearer\s/i.test(challenge)) return `Bearer ${await this.fetchToken(readParameters(challenge))}`;
    if (this.login && 'username' in this.login) return basicAuthorization(this.login);
    throw this.denied(refusal);
  }

  private async fetchToken(challenge: Map<string, string>): Promise<string> {
    const realm = challenge.get('realm') ?? '';
    const url = URL.canParse(realm) ? new URL(realm) : undefined;
    const isPrivate =
      url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url) && isLoopback(this.base));
    if (!url || !isPrivate) {
      throw new FetchError('invalid', `${this.address.host} names a token service that has no https address`);
    }
    const { login } = this;
    const form =
      login && 'identityToken' in login
        ? new URLSearchParams({
            grant_type: 'refresh_token',
            refresh_token: login.identityToken,
            client_id: 'addonsmith',
          })
        : undefined;
    const parameters = form ?? url.searchParams;
    const service = challenge.get('service');
    if (service) parameters.set('service', service);
    parameters.set('scope', challenge.get('scope') ?? `repository:${this.address.name}:pull`);
    const authorization = login && 'username' in login ? basicAuthorization(login) : undefined;
    const subject = `a token for ${this.address.host}`;
    const answer = await download(
      { url, form, authorization, subject, maxBytes: MAX_JSON_BYTES },
      this.network,
      this.options,
    );
    if (isDenied(answer)) throw this.denied(answer);
    if (answer.status !== 200) throw unexpectedStatus(answer);
    const granted = readJson(answer);
    const token = getKey(granted, 'token') || getKey(granted, 'access_token');
    if (typeof token === 'string' && /^[!-~]+$/.test(token)) return token;
    throw new FetchError('invalid', `${describeUrl(url)} gave no token`);
  }

  /** Registries answer alike for a repository that is private and for one that does not exist. */
  private denied({ status }: Answer): FetchError {
    const { host, name } = this.address;
    const problem = this.login ? `refused the login for ${name}` : `asks for a login for ${name}`;
    return new FetchError(
      'login',
      `${host} ${problem} (status ${status}). Check the chart's name, or log in with "helm registry login ${host}"`,
    );
  }
}

function readParameters(challenge: string): Map<string, string> {
  const pairs = challenge.matchAll(/(\w+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*))/g);
  return new Map(
    [...pairs].map(([, name = '', quoted, bare = '']) => [name.toLowerCase(), quoted?.replace(/\\(.)/g, '$1') ?? bare]),
  );
}

export function readJson({ bytes, url }: Answer): Json {
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    throw new FetchError('invalid', `${describeUrl(url)} did not answer with JSON, as an OCI registry would`);
  }
}
