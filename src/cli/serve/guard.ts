import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { TOKEN_HEADER } from '../../engine/helper-protocol.ts';

/** The `Host` headers that are accepted, which stops DNS rebinding. Any port passes, because a tunnel changes it. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

export function namesOwnHost({ headers }: IncomingMessage): boolean {
  return OWN_HOST.test(headers.host ?? '');
}

/** Checks the `Origin` header, which a browser sends with every POST and which no page can forge. */
export function comesFromOwnPage({ headers }: IncomingMessage): boolean {
  return headers.origin?.toLowerCase() === `http://${headers.host}`.toLowerCase();
}

export function carriesToken({ headers }: IncomingMessage, token: string): boolean {
  const [given, wanted] = [Buffer.from(String(headers[TOKEN_HEADER] ?? '')), Buffer.from(token)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
