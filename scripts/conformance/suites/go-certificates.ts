import { match, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execute } from '../../../src/template/go/test-support.ts';
import { askHelm } from '../go/ask-helm.ts';
import type { Suite } from '../suite.ts';

const LEAF = '"web" (list "10.0.0.1" "::1") (list "web.example" "*.web.example") 30';

/** Each sets `$ca` and `$leaf`. */
const CHAINS = {
  RSA: `{{ $ca := genCA "ca" 365 }}{{ $leaf := genSignedCert ${LEAF} $ca }}`,
  'self-signed': `{{ $leaf := genSelfSignedCert ${LEAF} }}{{ $ca := $leaf }}`,
  ECDSA: `{{ $ca := genCAWithKey "ca" 36500 (genPrivateKey "ecdsa") }}{{ $leaf := genSignedCertWithKey ${LEAF} $ca (genPrivateKey "ed25519") }}`,
  Ed25519: `{{ $ca := genCAWithKey "cä" 1 (genPrivateKey "ed25519") }}{{ $leaf := genSignedCertWithKey ${LEAF} $ca (genPrivateKey "ecdsa") }}`,
};
const PRINT = '{{ list $ca $leaf | toJson }}';

type Pair = { Cert: string; Key: string };

function openssl(input: string, ...args: string[]): string {
  return execFileSync('openssl', args, { input, encoding: 'utf8', stdio: 'pipe' });
}

function verify([ca, leaf]: Pair[]): void {
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-go-'));
  try {
    const file = join(folder, 'ca.pem');
    writeFileSync(file, ca?.Cert ?? '');
    const { Cert = '', Key = '' } = leaf ?? {};
    const names = ['-verify_hostname', 'a.web.example', '-verify_ip', '::1'];
    match(openssl(Cert, 'verify', '-CAfile', file, '-check_ss_sig', '-purpose', 'sslserver', ...names), /OK/);
    match(openssl(Key, 'pkey', '-check', '-noout'), /Key is valid/);
    strictEqual(openssl(Cert, 'x509', '-pubkey', '-noout'), openssl(Key, 'pkey', '-pubout'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A certificate as text, without its random numbers and its dates. */
function outline({ Cert }: Pair): string {
  const text = openssl(Cert, 'x509', '-noout', '-text', '-certopt', 'no_serial,no_validity,no_sigdump');
  return text.replace(/^ *([\da-f]{2}:?)+\n/gim, '');
}

function signWith({ Cert, Key }: Pair): string {
  return `{{ $ca := buildCustomCert "${btoa(Cert)}" "${btoa(Key)}" }}{{ $leaf := genSignedCert ${LEAF} $ca }}${PRINT}`;
}

export const suite: Suite = {
  name: 'Go templates: keys and certificates against OpenSSL and Helm',
  tools: ['helm', 'openssl'],
  async run(report) {
    const ours = (template: string): string => execute(template).output.text;
    const helms = (template: string): string => askHelm([template])[0] as string;
    for (const [name, chain] of Object.entries(CHAINS)) {
      await report.check(name, () => {
        const [own, reference] = [ours, helms].map((render): Pair[] => JSON.parse(render(chain + PRINT))) as [
          Pair[],
          Pair[],
        ];
        verify(own);
        strictEqual(own.map(outline).join(), reference.map(outline).join());
        if (name === 'self-signed') return;
        verify(JSON.parse(helms(signWith(own[0] as Pair))));
        verify(JSON.parse(ours(signWith(reference[0] as Pair))));
      });
    }
    for (const type of ['rsa', 'dsa']) {
      await report.check(`genPrivateKey ${type}`, () =>
        match(openssl(ours(`{{ genPrivateKey "${type}" }}`), 'pkey', '-check', '-noout'), /Key is valid/),
      );
    }
    await report.check('encryptAES', () =>
      strictEqual(helms(`{{ decryptAES "key" "${ours('{{ encryptAES "key" "héllo" }}')}" }}`), 'héllo'),
    );
  },
};
