import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dump, load, loadAll } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { STORE_CHART, WEB_TEMPLATE } from '../../kube/change/fixtures/chart.ts';
import { root, run, write } from '../testing.ts';

function writeChart(folder, changes = {}) {
  const [first] = Object.entries({ ...STORE_CHART, ...changes }).map(([path, text]) =>
    write(`${folder}/${path}`, text),
  );
  return dirname(first);
}

const chart = writeChart('store');
const manifest = (await run(['render', chart])).out;
const password = /password: (\S+)/.exec(manifest)[1];

async function diff(args, input) {
  const { status, out, err } = await run(['diff', ...args, '--json'], input);
  const { changes = [], findings = [] } = out ? JSON.parse(out) : {};
  const label = ({ environment, kind, action, restarts }) =>
    [environment, kind, restarts ? 'restarts' : action].filter(Boolean).join(' ');
  const changed = changes.filter(({ action }) => action !== 'unchanged').map(label);
  return { status, err, changes, findings, changed, rules: findings.map(({ rule }) => rule) };
}

const againstDump = (text, ...args) => diff([chart, '--against', '-', ...args], text);

/** As `kubectl get -o yaml` prints them. */
function listOf(objects, owner = 'store') {
  const annotations = { 'meta.helm.sh/release-name': owner, 'meta.helm.sh/release-namespace': 'default' };
  const items = objects.map((object) => ({
    ...object,
    metadata: { namespace: 'default', annotations, uid: '1', resourceVersion: '7', ...object.metadata },
  }));
  return dump({ apiVersion: 'v1', items, kind: 'List' }, { lineWidth: -1 });
}

function releaseSecret(revision, status, fields = {}) {
  const release = { name: 'store', namespace: 'default', chart: { values: {} }, manifest, ...fields };
  const data = { release: btoa(gzipSync(JSON.stringify(release)).toString('base64')) };
  const metadata = { name: `sh.helm.release.v1.store.v${revision}`, labels: { owner: 'helm', status } };
  return { apiVersion: 'v1', kind: 'Secret', type: 'helm.sh/release.v1', metadata, data };
}

const objects = loadAll(manifest).filter(Boolean);

describe('against a dump', () => {
  test.each([
    ['a manifest', manifest],
    ['one saved on Windows', `\uFEFF${manifest.replaceAll('\n', '\r\n')}`],
    ['one without its last line break', manifest.trimEnd()],
    ['objects', listOf(objects)],
    ['objects as JSON', JSON.stringify(loadAll(listOf(objects))[0])],
    [
      'two lists in one file',
      [objects.slice(0, 2), objects.slice(2)]
        .map((some) => `${listOf(some)}metadata:\n  resourceVersion: ""\n`)
        .join(''),
    ],
    [
      'JSON objects in one file',
      loadAll(listOf(objects))[0]
        .items.map((item) => `${JSON.stringify(item, null, 4)}\n`)
        .join(''),
    ],
    [
      'release Secrets, of which the last failed',
      listOf([releaseSecret(1, 'deployed'), releaseSecret(2, 'failed', { manifest: '' })]),
    ],
  ])('%s shows no change, and the chart finds its password there', async (_name, text) => {
    const { status, changes, changed, rules } = await againstDump(text);
    expect([status, changes.length, changed, rules]).toEqual([0, 5, [], []]);
  });

  test('a refusal names its path and its field, and fails', async () => {
    const { status, changes, findings } = await againstDump(manifest, '--set', 'size=2Gi');
    expect(status).toBe(1);
    expect(changes[0]).toEqual({
      ...{ addon: 'store', environment: null, kind: 'StatefulSet', namespace: 'default', name: 'store' },
      ...{
        action: 'refused',
        restarts: false,
        paths: ['spec.volumeClaimTemplates[0].spec.resources.requests.storage'],
      },
    });
    expect(findings).toMatchObject([{ rule: 'update-refused', field: 'size', file: 'store/templates/store.yaml' }]);
    expect(findings[0].message).toContain('(from 1Gi to 2Gi)');
    expect(findings[0].fix).toContain('by setting size to 1Gi');
  });

  test('only what belongs to the release is deleted, and what the dump lacks is named', async () => {
    const other = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'other', annotations: {} } };
    const made = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'made', ownerReferences: [{ uid: '2' }] } };
    const { changed, findings } = await againstDump(
      listOf([...objects.filter(({ kind }) => kind !== 'Service'), other, made]),
      '--set',
      'cache=false',
    );
    expect(changed).toEqual(['PersistentVolumeClaim delete', 'Service create']);
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('and with it its data'),
      expect.stringContaining('says nothing about Service store'),
    ]);
  });

  test('hooks and crds/, which helm get manifest leaves out, are named and are no change', async () => {
    const hooked = writeChart('hooked', {
      'templates/hook.yaml':
        'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: hook, annotations: {helm.sh/hook: pre-upgrade}}\n',
    });
    const { changed, findings } = await diff([hooked, '--against', '-'], manifest);
    expect([changed, findings]).toMatchObject([
      [],
      [{ severity: 'info', message: expect.stringContaining('ConfigMap hook') }],
    ]);
  });

  test('a chart finds the APIs that the dump shows in use', async () => {
    const gated = writeChart('gated', {
      'templates/monitor.yaml': `{{- if .Capabilities.APIVersions.Has "example.com/v1/Monitor" }}
apiVersion: example.com/v1
kind: Monitor
metadata: {name: store}
{{- end }}`,
    });
    const { out } = await run(['render', gated, '--api-versions', 'example.com/v1/Monitor']);
    const { changes, changed } = await diff([gated, '--against', '-'], out);
    expect([changes.length, changed]).toEqual([6, []]);
  });

  test("another release's objects are not taken over in silence", async () => {
    expect((await againstDump(listOf(objects, 'other'))).rules).toContain('owned-elsewhere');
  });

  test('values of the release that the command lacks are named, without their content', async () => {
    const config = { token: 'hunter-22', level: 'info', size: '1Gi' };
    const text = listOf([releaseSecret(1, 'deployed', { config })]);
    expect((await againstDump(text)).findings).toMatchObject([
      { rule: 'values-dropped', message: 'The release has values that are not set here: token.' },
    ]);
    expect((await againstDump(text, '--set', 'token=')).rules).toEqual([]);
  });

  test('a strategy that a server-side apply cannot leave is refused where the dump shows one', async () => {
    const web = writeChart('web', { 'templates/config.yaml': WEB_TEMPLATE });
    const { out } = await run(['render', web]);
    const verdict = async (text, ...args) => {
      const { changed, rules } = await diff([web, '--against', '-', '--set', 'strategy=Recreate', ...args], text);
      return [...changed, ...rules];
    };
    const release = (fields) => listOf([releaseSecret(1, 'deployed', { manifest: out, ...fields })]);
    expect(await verdict(release({ apply_method: 'ssa' }))).toEqual(['Deployment refused', 'update-refused']);
    expect(await verdict(release({}), '--helm', '4')).toEqual(['Deployment update']);
    expect(await verdict(out, '--helm', '4')).toEqual(['Deployment update', 'update-uncertain']);
    expect(await verdict(out)).toEqual(['Deployment update']);
  });

  test('a password that is generated anew is a warning', async () => {
    const { changed, rules } = await againstDump(manifest, '--set', 'keepsPassword=false');
    expect([changed, rules]).toEqual([['Secret update'], ['secret-regenerated']]);
  });

  test.each(['text', 'json', 'markdown'])('no credential is in the %s', async (format) => {
    const old = (await run(['render', chart, '--set', 'token=hunter-old'])).out.replace(
      /password: \S+/,
      `password: ${password}`,
    );
    const args = ['--set', 'keepsPassword=false,token=hunter-new', '--format', format];
    const { out } = await run(['diff', chart, '--against', '-', ...args], old);
    expect(out).toContain('env[API_TOKEN].value');
    for (const secret of [password, atob(password), 'hunter']) expect(out).not.toContain(secret);
  });

  test.each([
    ['nothing', '', 'holds no objects'],
    ['an empty list', listOf([]), 'holds no objects'],
    ['a table', 'NAME   READY\nstore  1/1\n', 'not a dump'],
    ['half a list', listOf(objects).slice(0, 900), 'cut off'],
    ['half of JSON', JSON.stringify(loadAll(listOf(objects))[0]).slice(0, 900), 'cut off'],
    [
      'a damaged release',
      listOf([releaseSecret(1, 'deployed')]).replace(/(release: \S{80})\S+/, '$1'),
      'cut off or damaged',
    ],
    [
      'another release',
      listOf([releaseSecret(1, 'deployed', { name: 'shop' })]),
      'It holds the release shop in default',
    ],
    [
      'another chart',
      '# Source: shop/templates/a.yaml\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: shop}\n',
      'has nothing of store',
    ],
  ])('%s is refused', async (_name, text, message) => {
    expect(await againstDump(text)).toMatchObject({ status: 2, changes: [], err: expect.stringContaining(message) });
  });

  test('a cut is found although a value before it has changed', async () => {
    const { rules } = await againstDump(manifest.replace(/ {2}volumeClaimTemplates.*/s, ''), '--set', 'image=store:2');
    expect(rules).toContain('dump-incomplete');
  });

  test('a manifest that is cut anywhere gives no all-clear', async () => {
    for (let length = 40; length < manifest.length - 2; length += 47) {
      const { err, rules } = await againstDump(manifest.slice(0, length));
      expect(err || rules.includes('dump-incomplete'), `cut at ${length}`).toBeTruthy();
    }
  });
});

test("Helm's release Secrets are imported as a project that changes nothing, with no credential in its values", async () => {
  const { 'Chart.yaml': metadata, 'values.yaml': values, ...files } = STORE_CHART;
  const templates = Object.entries(files).map(([name, text]) => ({ name, data: btoa(text) }));
  const { out } = await run(['render', chart, '--release', 'db', '-n', 'shop', '--set', 'level=warn,token=hunter-22']);
  const text = listOf([
    releaseSecret(1, 'deployed', {
      ...{ name: 'db', namespace: 'shop', manifest: out, config: { level: 'warn', token: 'hunter-22' } },
      chart: { metadata: load(metadata), values: load(values), templates },
    }),
  ]);
  const project = join(root, 'imported');
  expect(await run(['import', '-', '-o', project], text)).toMatchObject({ status: 0, err: '' });
  expect(readFileSync(join(project, 'values/db/values.yaml'), 'utf8')).not.toContain('hunter');
  const { changes, changed, rules } = await diff([project, '--against', '-'], text);
  expect([changes.length, changed, rules]).toEqual([5, [], []]);
});

describe('against other files', () => {
  const newer = writeChart('store-2', {
    'Chart.yaml': STORE_CHART['Chart.yaml'].replace('1.0.0', '2.0.0'),
    'values.yaml': STORE_CHART['values.yaml'].replace('store:1', 'store:2'),
  });

  test('options apply to both sides, and a generated key is no difference', async () => {
    const { status, changed, rules } = await diff([newer, '--against', chart, '--set', 'level=debug', '-n', 'shop']);
    expect([status, changed, rules]).toEqual([0, ['StatefulSet restarts', 'Service update'], []]);
  });

  test('a password that only a lookup would keep is a warning', async () => {
    const moved = writeChart('moved', {
      'templates/secret.yaml': STORE_CHART['templates/secret.yaml'].replace('Num 20', 'Num 30'),
    });
    const { findings } = await diff([moved, '--against', chart]);
    expect(findings).toMatchObject([{ rule: 'secret-regenerated', fix: expect.stringContaining('keeps it') }]);
  });

  test('the text leads with a summary, names the cause, and folds version labels', async () => {
    expect((await run(['diff', newer, '--against', chart])).out).toBe(`store: 1 restarts, 1 only relabelled, 3 unchanged

restarts StatefulSet store in default
  ~ spec.template.spec.containers[store].image: store:1 → store:2  ← image
`);
  });

  test('a value that avoids a refusal is found where no value caused it', async () => {
    const relabelled = writeChart('relabelled', {
      'values.yaml': `${STORE_CHART['values.yaml']}tier: ""\nappOverride: ""\n`,
      'templates/store.yaml': STORE_CHART['templates/store.yaml'].replaceAll(
        '{app: store}',
        '{app: {{ if .Values.tier }}tiered{{ else }}{{ .Values.appOverride | default "shop" }}{{ end }}}',
      ),
    });
    expect((await diff([relabelled, '--against', chart])).findings.at(-1)).toMatchObject({
      field: 'appOverride',
      fix: expect.stringContaining('by setting appOverride to store'),
    });
  });

  test('a new default is a cause only where it shows', async () => {
    const split = (name, repository, image) =>
      writeChart(name, {
        'values.yaml': `${STORE_CHART['values.yaml']}repository: ${repository}\n`,
        'templates/store.yaml': STORE_CHART['templates/store.yaml'].replace('{{ .Values.image }}', image),
      });
    const sides = [
      split('split-2', 'store', 'quay.io/{{ .Values.repository }}:2'),
      split('split-1', 'quay.io/store', '{{ .Values.repository }}:1'),
    ];
    expect((await run(['diff', sides[0], '--against', sides[1]])).out).toMatch(/→ quay.io\/store:2\n/);
  });

  test('a condition around a whole object is not blamed for what a new version changes in it', async () => {
    const gated = (version, extra) =>
      writeChart(`gated-${version}`, {
        'Chart.yaml': STORE_CHART['Chart.yaml'].replace('1.0.0', version),
        'templates/store.yaml': `{{- if .Values.cache }}\n${STORE_CHART['templates/store.yaml']}${extra}{{- end }}`,
      });
    const old = (await run(['render', gated('1.0.0', '')])).out;
    const args = [gated('2.0.0', '  minReadySeconds: 5\n'), '--against', '-', '--set', 'cache=true,image=store:2'];
    const { out } = await run(['diff', ...args], old);
    expect(out).toContain('+ spec.minReadySeconds: 5\n');
    expect(out).toContain('store:2  ← image\n');
  });

  test('an edited file shows its own lines under its path', async () => {
    const withFile = (level) =>
      writeChart(`file-${level}`, {
        'templates/file.yaml': dump({
          ...{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'file', labels: { chart: level } } },
          data: { ini: `[log]\nlevel = ${level}` },
        }),
      });
    expect((await run(['diff', withFile('warn'), '--against', withFile('info')])).out).toMatch(
      /~ data.ini\n {5}\[log\]\n {4}-level = info\n {4}\+level = warn\n$/,
    );
  });

  test('an error of the new side fails, and an old side that does not render is wrong input', async () => {
    const broken = writeChart('broken', { 'templates/config.yaml': '{{ fail "no" }}' });
    expect(await diff([broken, '--against', chart])).toMatchObject({ status: 1, changes: [] });
    expect(await diff([chart, '--against', broken])).toMatchObject({
      status: 2,
      err: expect.stringContaining('old side'),
    });
  });

  test('plain manifests that share no object are compared, with a warning', async () => {
    const [before, after] = ['a', 'b'].map((name) =>
      write(`${name}.yaml`, dump({ ...objects.find(({ kind }) => kind === 'StatefulSet'), metadata: { name } })),
    );
    const { changed, rules } = await diff([after, '--against', before]);
    expect([changed, rules]).toEqual([
      ['StatefulSet delete', 'StatefulSet create'],
      ['statefulset-renamed', 'dump-incomplete'],
    ]);
  });

  test('Markdown keeps text as text, and fits a comment', async () => {
    const many = (mark) =>
      writeChart(`many-${mark}`, {
        'templates/config.yaml': `{{- range until 300 }}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: c{{ . }}}\ndata: {a: "\`\`\` | <b>@team ${mark.repeat(200)}"}\n{{- end }}`,
      });
    const { out } = await run(['diff', many('x'), '--against', many('y'), '--format', 'markdown']);
    expect(out.length).toBeLessThan(65_536);
    expect(out).toContain('300 updated');
    expect(out).toContain('```` "``` \\| <b>@team');
    expect(out).toContain('Shortened to fit');
  });
});

describe('a credential is in no form of a refusal', () => {
  const sealed = writeChart('sealed', {
    'templates/secret.yaml': `apiVersion: v1
kind: Secret
metadata: {name: sealed}
immutable: true
stringData: {password: {{ .Values.phrase }}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: seed}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: seed, image: seed, args: [-a, {{ .Values.phrase }}]}]
`,
  });

  test.each(['text', 'json', 'markdown'])('as %s', async (format) => {
    const config = { phrase: 'hunter-old' };
    const { out: old } = await run(['render', sealed, '--set', 'phrase=hunter-old']);
    const { status, out } = await run(
      ['diff', sealed, '--against', '-', '--set', 'phrase=hunter-new', '--format', format],
      listOf([releaseSecret(1, 'deployed', { manifest: old, config })]),
    );
    expect([status, out.match(/update is refused/g).length]).toEqual([1, 2]);
    expect(out).not.toMatch(/hunter|aHVudGVy/);
  });
});

describe('a project', () => {
  writeChart('fleet/store');
  const spec = (more = '') => `format: 2
kubeVersion: "1.34"
addons:
  store: {source: ./store, values: [store.yaml]}
environments:
  staging: {}
  prod: {addons: {store: {values: [prod.yaml]}}}
${more}`;
  const project = dirname(write('fleet/addonsmith.yaml', spec()));
  const values = write('fleet/store.yaml', 'level: info\n');
  write('fleet/prod.yaml', 'size: 9Gi\n');
  const git = (...args) =>
    execFileSync('git', ['-C', project, '-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      stdio: 'pipe',
    });
  for (const command of ['init', 'add .', 'commit -m first']) git(...command.split(' '));
  write('fleet/store.yaml', 'image: "store:2"\n');
  write('fleet/addonsmith.yaml', spec('  edge: {}\n'));

  test('is compared with a revision in every environment', async () => {
    const { changed } = await diff([project, '--against-ref', 'HEAD']);
    expect(changed.slice(0, 2)).toEqual(['staging StatefulSet restarts', 'prod StatefulSet restarts']);
    expect(changed.filter((row) => /^edge .* create$/.test(row))).toHaveLength(5);
    expect(String(git('status', '--porcelain'))).toBe(' M addonsmith.yaml\n M store.yaml\n');
  });

  test('a values file is taken from the revision too', async () => {
    expect((await diff([`${project}/store`, '-f', values, '--against-ref', 'HEAD'])).changed).toEqual([
      'StatefulSet restarts',
    ]);
  });

  test('is compared with one of its environments', async () => {
    expect(await diff([project, '--against-env', 'staging'])).toMatchObject({
      status: 1,
      changed: ['prod StatefulSet refused'],
    });
  });

  test("is compared with a lone chart in the project's namespace", async () => {
    writeChart('placed/store');
    const text =
      'format: 2\nkubeVersion: "1.34"\naddons:\n  db: {source: ./store, namespace: shop, values: [db.yaml]}\n';
    write('placed/db.yaml', 'image: "store:2"\n');
    const { changed } = await diff([dirname(write('placed/addonsmith.yaml', text)), '--against', chart]);
    expect(changed).toEqual(['StatefulSet restarts']);
  });

  test('each side has the APIs that its own addons bring', async () => {
    const definition = {
      ...{ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' },
      metadata: { name: 'monitors.example.com' },
      spec: {
        ...{ group: 'example.com', scope: 'Namespaced', names: { kind: 'Monitor', plural: 'monitors' } },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
      },
    };
    const [alone, together] = ['', '  operator: {source: ./operator}\n'].map((more, index) => {
      write(`offer-${index}/operator/crd.yaml`, dump(definition));
      writeChart(`offer-${index}/store`, {
        'templates/monitor.yaml':
          '{{- if .Capabilities.APIVersions.Has "example.com/v1" }}\napiVersion: example.com/v1\nkind: Monitor\nmetadata: {name: store}\n{{- end }}',
      });
      const text = `format: 2\nkubeVersion: "1.34"\naddons:\n  store: {source: ./store}\n${more}`;
      return dirname(write(`offer-${index}/addonsmith.yaml`, text));
    });
    expect((await diff([together, '--against', together, '--addon', 'store'])).changed).toEqual([]);
    expect((await diff([together, '--against', alone, '--addon', 'store'])).changed).toEqual(['Monitor create']);
  });

  test('is compared with its patches applied', async () => {
    const patched = (name, ...patches) => {
      writeChart(`${name}/store`);
      const store = {
        source: './store',
        patches: patches.map(([kind, path, value]) => ({
          target: { kind },
          patch: dump([{ op: 'add', path, value }]),
        })),
      };
      return dirname(write(`${name}/addonsmith.yaml`, dump({ format: 2, kubeVersion: '1.34', addons: { store } })));
    };
    const password = ['Secret', '/data/password', btoa('fixed')];
    const [before, after] = [
      patched('patch-1', password),
      patched('patch-2', password, ['StatefulSet', '/spec/serviceName', 'other']),
    ];
    expect(await diff([before, '--against', before])).toMatchObject({ changed: [], rules: [] });
    const { changed, findings } = await diff([after, '--against', before]);
    expect([changed, findings.at(-1).rule]).toEqual([['StatefulSet refused'], 'update-refused']);
  });

  test.each([
    [[], 'say what to compare with'],
    [['--against-ref', 'nowhere'], 'git knows no revision nowhere'],
    [['--against-env', 'nowhere'], 'has no environment nowhere'],
    [['--against-version', '1'], 'takes a published chart'],
    [['--against', '-'], 'Choose one with --env'],
  ])('%s is wrong usage', async (args, message) => {
    expect(await diff([project, ...args], manifest)).toMatchObject({
      status: 2,
      err: expect.stringContaining(message),
    });
  });
});
