import { expect, test } from 'vitest';
import { search } from './search.ts';

const ITEMS = [
  { names: ['traefik'], text: 'Routes traffic, with TLS from cert-manager.' },
  { names: ['trust-cert-manager'], text: '' },
  { names: ['cert-manager', 'Certificates'], text: 'tls acme' },
];

test.each([
  [' Cert Manager ', ['cert-manager', 'trust-cert-manager', 'traefik']],
  ['certm', ['cert-manager', 'trust-cert-manager']],
  ['acme TLS', ['cert-manager']],
  ['ls', []],
])('%j finds %j', (query, ids) => {
  expect(search(ITEMS, query).map(({ names }) => names[0])).toEqual(ids);
});
