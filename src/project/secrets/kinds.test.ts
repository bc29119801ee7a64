import { describe, expect, test } from 'vitest';
import { getAt } from '../../data/path.ts';
import { decodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import { DEMO_CHART, newEngine, opened, resultOf, withValues } from '../../engine/test-support.ts';
import { SECRETS_FILE } from '../project.ts';
import { decodeLink } from '../saved/link.ts';

const FILE = 'values/demo/values.yaml';
const X = 'Zq7Kv93mWx';
const LONG = `${X}aB4dE6gH8jK0mN2pQ4sT6vW8yZ`;
const engine = newEngine();
const demo = opened(engine, DEMO_CHART);
const config = (...lines: string[]): string =>
  formatValues({ config: ['kept on', ...lines, 'kept off', ''].join('\n') }, 'go');
const DOCKER = btoa(`{"auths":{"r.example":{"auth":"${btoa(`me:${X}`)}"}}}`);
const KEY_LINE = `MIIEvQIBADANBgkqhkiG9w0BAQEF${LONG}`;

/** The values, and the credential where that is not `X`. Each `kept` in them has to survive. */
const KINDS: [string, string?][] = [
  [`env: {REDISCLI_AUTH: ${X}, A: kept}\n`],
  [`PASSWORD_DB: ${X}\n`],
  [`env:\n  - name: MYSQL_CREATE_USER_PASSWORD\n    value: ${X}\n  - name: A\n    value: kept\n`],
  [`env:\n  - value: ${X}\n    name: TOKEN_FOR_kept\n`],
  [`receivers:\n  - name: kept\n    pagerduty_configs:\n      - service_key: ${X}\n`],
  [`a: ghp_${LONG}\n`],
  [`a: glpat-${LONG}\n`],
  [`a: ${'sk'}_live_${LONG}\n`],
  [`a: ${'xoxb'}-1234567890-${X}\n`],
  [`a: eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${X}\n`],
  [`a: '{"auths":{"kept":{"auth":"${X}"}}}'\n`],
  [`a: ${DOCKER}\n`, DOCKER],
  [`url: https://hooks.slack.com/services/T01/B02/${LONG}\n`],
  [`url: https://discord.com/api/webhooks/123456/${LONG}\n`],
  [`url: https://corp.webhook.office.com/webhookb2/0a1b@2c3d/IncomingWebhook/${LONG}/4e\n`],
  [`url: https://chat.example/hooks/${LONG}\n`],
  [`url: https://a.blob.core.windows.net/c?sv=2024&sig=${X}%3D\n`],
  [`url: https://s3.example/o?X-Amz-Expires=9&X-Amz-Signature=${LONG}\n`],
  [`db: Server=kept;User Id=me;Password=a ${X};Database=kept\n`],
  [`db: AccountName=kept;AccountKey=${X}==\n`],
  [`db: host=kept password=${X} dbname=kept\n`],
  [`db: me/${X}@db:1521/main\n`],
  [`db: postgres://me:a@${X}@db/main\n`],
  [`a: ${'hvs'}.${LONG}\n`],
  [`peer: {presharedKey: ${X}, publicKey: kept}\n`],
  [`fernetKey: ${X}\n`],
  [`gossip: {encrypt: ${X}}\ndisk: {encrypt: kept}\n`],
  [`snmp: {community: ${X}}\nbgp: {community: kept}\n`],
  [`headers: {Cookie: sid=${X}}\nsticky: {cookie: kept}\n`],
  [`a: x-honeycomb-team=${X}\n`],
  [config(`curl -H "Cookie: sid=${X}" https://kept`)],
  [config(`user kept on ~* >${X} +@all`)],
  [`password2: ${X}\nTOKEN_1: ${X}b\nauth0: kept\n`],
  [`dbpass: ${X}\nbypass: kept\n`],
  [`secretaccesskey: ${X}\n`],
  [`GH_PAT: ${X}\n`],
  [`WEATHER_KEY: ${LONG}\ntopologyKey: kept-in-one-zone-of-region-1\npublicKey: kept0123456789abcdefABCDEF\n`],
  [`env:\n  - name: kept_KEY\n    value: ${LONG}\n`],
  [`token: \${TOKEN:-${X}}\npassword: \${kept}\n`],
  [
    `password: ${X}\nnginx.ingress.kubernetes.io/auth-secret: kept\nvault.hashicorp.com/agent-inject-secret-db: db/creds/kept\n`,
  ],
  [`login.example.org/client-secret: ${X}\n`],
  [config(`weather_key = ${LONG}`, 'label_key = kept')],
  [config(`password = ${'"'.repeat(3)}${X}${'"'.repeat(3)}`)],
  [config("password = '''", X, "'''")],
  [config(`tokens = ["a", "${X}"]`, 'secrets = ["kept"]')],
  [config('password:', `  ${X}`, 'token:', '  file: kept')],
  [config('passwords:', '  - first', `  - ${X}`)],
  [config(`<password><![CDATA[${X}]]></password>`)],
  [config(`define('DB_PASSWORD', '${X}');`, "define('DB_NAME', 'kept');")],
  [config(`os.environ["API_TOKEN"] = "${X}"`)],
  [config(`password := "${X}"`)],
  [config(`ENV PASSWORD ${X}`)],
  [
    config(
      `echo ${X} | docker login -u kept --password-stdin`,
      'echo "$kept_TOKEN" | helm registry login --password-stdin',
    ),
  ],
  [config(`db.example:5432:*:app:${X}`, 'arn:aws:iam::111122223333:role/kept')],
  [config(`user:kept password:${X}`)],
  [config(`set $api_token "${X}";`, 'set $upstream kept;')],
  [config(`run "\${DB_PASSWORD:-${X}}" "\${DB_NAME:-kept}"`)],
  [config(`requirepass ${X}`)],
  [config(`masterauth "${X} b"`)],
  [config('[OUTPUT]', `    HTTP_Passwd   ${X}`)],
  [config(`password      = ${X}`)],
  [config(`<password>${X}</password>`)],
  [config(`<property name="db.password" value="${X}"/>`)],
  [config(`curl -u me:${X} https://kept`)],
  [config(`mysql -h kept -p${X}`)],
  [config(`CREATE USER kept IDENTIFIED BY '${X}';`)],
  [config(`password: /${X}`)],
  [config(`password: $${X}`)],
  [config('- name: DB_PASSWORD', `  value: ${X}`)],
  [config('token: |', `  ${X}`)],
  [config('-----BEGIN PRIVATE KEY-----', KEY_LINE, '-----END PRIVATE KEY-----')],
  [config(`password: ${X}`).replaceAll('\n', '\r\n')],
  [`a: >\n  kept\n  password=${X}\n`],
  [`password: /${X}\n`],
  [`password: $${X}\n`],
  [`args: [--kept, --token=${X}, --kept]\n`],
  [`args:\n  - kept\n  - --password\n  - ${X}\n  - kept\n`],
  [`args: [kept, -u, "me:${X}"]\n`],
  [`password: ${X}\nscript: echo ${X} kept\n`],
  [`password: ${X}\npassword: other\na: kept\n`],
  [`base: &b\n  password: ${X}\nother:\n  <<: *b\n  a: kept\n`],
  [`# kept\n# key: |\n#   -----BEGIN PRIVATE KEY-----\n#   ${X}\n#   -----END PRIVATE KEY-----\n# kept\n`],
  [`# kept\n#   ${KEY_LINE}\n`],
  [`env:\n  - name: kept\n  # - name: DB_PASSWORD\n  #   value: ${X}\n`],
  [`a: kept\n---\nb: kept\npassword: ${X}\n`],
];

describe.each(KINDS)('%j', (values, credential = X) => {
  const project = withValues(demo, values);
  const countKept = (text = ''): number => text.split('kept').length;

  test('stays out of a link and of storage, and the rest stays in', () => {
    const link = engine.save(project, { kind: 'link' });
    const stored = engine.save(project, { kind: 'document' });
    expect(decodeLink(link.link) + stored.text).not.toContain(credential);
    for (const saved of [link, stored])
      expect(countKept(engine.restore(saved).project.files.get(FILE))).toBe(countKept(values));
  });

  test('is in no file of a folder but the ignored one, and comes back where it stood', () => {
    const folder = engine.save(project, { kind: 'folder' });
    expect(
      [...folder.files].filter(([, bytes]) => decodeText(bytes).includes(credential)).map(([path]) => path),
    ).toEqual([SECRETS_FILE]);
    const restored = engine.restore(folder).project;
    expect(restored.files.get(FILE)).toBe(values);
    expect(engine.save(restored, { kind: 'folder', onto: folder.files }).files).toEqual(folder.files);
  });
});

test('the receiver is told of a placeholder until it is replaced', () => {
  const { project, notices } = engine.restore(
    engine.save(withValues(demo, `args: [--v=2, --token=${X}]\n`), { kind: 'link' }),
  );
  expect(project.files.get(FILE)).toBe('args: [--v=2, --token=__LEFT_OUT_ARGS__]\n');
  expect(notices).toEqual([expect.stringContaining('args[1]')]);
  const rulesOf = (values: string): string[] =>
    resultOf(engine, withValues(project, values)).findings.map(({ rule }) => rule);
  expect(rulesOf(project.files.get(FILE) ?? '')).toContain('omitted-secret');
  expect(rulesOf('args: [--v=2, --token=x]\n')).not.toContain('omitted-secret');
});

describe('a configuration that is printed into a Secret', () => {
  const chart = {
    ...DEMO_CHART,
    'templates/secret.yaml': `apiVersion: v1
kind: Secret
metadata: {name: {{ .Values.secret | default "a" }}}
stringData:
  config.yaml: |
    {{- toYaml .Values.config | nindent 4 }}
    password: {{ .Values.login.phrase }}
`,
  };
  const values = `secret: mine\nconfig:\n  logLevel: debug\n  clients:\n    - url: http://loki\n      token: ${X}\nlogin: {phrase: ${LONG}}\n`;
  const valuesIn = (kind: 'link' | 'document', marks = {}) =>
    readValues(
      engine.restore(engine.save(opened(engine, chart, { values, ...marks }), { kind })).project.files.get(FILE) ?? '',
      'go',
    );

  test('is stored without its credentials, which the result names', () => {
    expect(valuesIn('document')).toEqual({
      secret: 'mine',
      config: { logLevel: 'debug', clients: [{ url: 'http://loki' }] },
    });
    expect(resultOf(engine, opened(engine, chart, { values })).credentials).toEqual([
      'config.clients[0].token',
      'login.phrase',
    ]);
  });

  test('stays out of a link, unlike the name of the Secret', () => {
    expect(valuesIn('link')).toEqual({ secret: 'mine' });
  });

  test("follows the user's marks", () => {
    const shared = valuesIn('link', { notSecrets: ['config.logLevel'], secrets: ['secret'] });
    expect([getAt(shared, ['config', 'logLevel']), shared.secret]).toEqual(['debug', undefined]);
  });
});

test.each([
  [{ set: [`replicas=2,password=${X}`, 'image=kept'] }],
  [{ setString: ['env[0].name=DB_PASSWORD', `env[0].value=${X}`] }],
  [{ setJson: [`db={"password":"${X}"}`] }],
  [{ setLiteral: [`login.phrase=${X},b`] }],
])('a credential in the arguments %j stays out of links and of the project file', (layer) => {
  const addon = { source: './sources/demo', values: [layer] };
  const project = { ...demo, spec: { ...demo.spec, addons: { demo: addon } } };
  const link = engine.save(project, { kind: 'link' });
  expect(decodeLink(link.link)).not.toContain(X);
  expect(engine.restore(link).notices).toEqual([expect.stringContaining('Enter them again')]);
  const folder = engine.save(project, { kind: 'folder' });
  expect(decodeText(folder.files.get('addonsmith.yaml') as Uint8Array)).not.toContain(X);
  expect(engine.restore(folder).project.spec).toEqual(project.spec);
});

test.each([
  ['values.yaml', `${DEMO_CHART['values.yaml']}password: ${X}\n`, true],
  ['values.yaml', `${DEMO_CHART['values.yaml']}password: changeme\n# token: ""\n`, false],
  [
    'templates/more.yaml',
    `apiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ .Release.Name }}-b\nstringData:\n  a: {{ .Values.pull }}\n  b: ${X}\n`,
    true,
  ],
  ['templates/_helpers.tpl', `{{ define "a" }}{{ .Values.a | default "ghp_${LONG}" }}{{ end }}`, true],
  ['templates/_helpers.tpl', '{{ define "a" }}{{ $password := .Values.a }}password: {{ $password }}{{ end }}', false],
  ['files/app.ini', `password = ${X}\n`, true],
])("a chart's own %s with %j", (path, text, holds) => {
  const chart = { ...DEMO_CHART, [path]: text };
  const saved = engine.save(opened(engine, chart), { kind: 'link' });
  expect(saved.omitted).toEqual(
    holds ? [{ key: 'demo', kind: 'files', source: './sources/demo', holding: [path] }] : [],
  );
  expect(decodeLink(saved.link)).not.toContain(X);
  expect(engine.save(opened(engine, chart, { notSecrets: ['./sources/demo'] }), { kind: 'link' }).omitted).toEqual([]);
});
