// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These are Flux's variables.
import { describe, expect, test } from 'vitest';
import { encodeText } from '../../data/text.ts';
import { helmFormat } from '../../formats/helm/format.ts';
import { readPatch } from '../../kube/edit/read-patch.ts';
import { resolve } from '../../project/resolve.ts';
import { importReleases } from './import.ts';
import { repositoryOf } from './repository.ts';

const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
const CHART = 'apiVersion: v2\nname: web\nversion: 1.0.0\n';
const helm = helmFormat.load(filesOf({ 'Chart.yaml': CHART }), '', 'web');

/** Imports in place and as a copy, which must come to the same. */
function imported(texts, path = '') {
  const [inPlace, copy] = ['', undefined].map((home) => {
    const { project, notes } = importReleases(repositoryOf(filesOf(texts)), { path, home, kubeVersion: '1.34' });
    const addonsIn = (environment) =>
      Object.fromEntries(
        resolve(project, environment).installations.map(({ key, source, version, settings, layers, patches }) => {
          const { release, namespace } = settings;
          const chart = [source.address, source.chart].filter(Boolean).join(' ');
          const texts = patches.map(({ text, target }) => ({ text, target }));
          return [key, { chart, version, release, namespace, values: helm.readOverrides(layers), patches: texts }];
        }),
      );
    const names = Object.keys(project.spec.environments ?? {});
    const environments = Object.fromEntries(names.map((name) => [name, addonsIn(name)]));
    const lines = notes.map(({ kind, file, message }) => `${kind} ${file}: ${message}`);
    return { spec: project.spec, addons: names.length ? {} : addonsIn(), environments, notes: lines };
  });
  expect([copy.addons, copy.environments]).toEqual([inPlace.addons, inPlace.environments]);
  return inPlace;
}

const object = (apiVersion, kind) => (name, rest) =>
  `---\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}}\n${rest}\n`;
const configMap = object('v1', 'ConfigMap');
const secret = object('v1', 'Secret');
const helmRelease = object('helm.toolkit.fluxcd.io/v2', 'HelmRelease');
const SOURCE = object('source.toolkit.fluxcd.io/v1', 'HelmRepository')('charts', 'spec: {url: "https://c.example"}');
const release = (spec = '', name = 'web') =>
  helmRelease(
    name,
    `spec:\n  chart:\n    spec: {chart: web, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}\n${spec}`,
  );
const sync = (path, spec = '') =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization')(
    path.replaceAll('/', '-'),
    `spec:\n  path: ./${path}\n  sourceRef: {kind: GitRepository, name: flux-system}\n${spec}`,
  );

describe('Flux', () => {
  test.each([
    ['', { release: 'web', namespace: undefined }],
    ['  targetNamespace: shop', { release: 'shop-web', namespace: 'shop' }],
    ['  targetNamespace: shop\n  releaseName: own', { release: 'own', namespace: 'shop' }],
  ])('names the release of %j', (spec, want) => {
    expect(imported({ 'a.yaml': SOURCE + release(spec) }).addons.web).toMatchObject(want);
  });

  test('shortens a long release name to 40 characters and the hash that the HelmRelease reference gives', () => {
    const text = SOURCE + release('  targetNamespace: a-very-lengthy-target-namespace', 'with-a-nice-object-name');
    expect(Object.values(imported({ 'a.yaml': text }).addons)[0].release).toBe(
      'a-very-lengthy-target-namespace-with-a-n-97af5d7f41f3',
    );
  });

  test.each([
    ['{tag: 1.0.0_a}', 'oci://r.example/web', '1.0.0+a'],
    ['{tag: 1.0.0, semver: 2.x}', 'oci://r.example/web', '2.x'],
    [`{semver: 2.x, digest: "sha256:${'a'.repeat(64)}"}`, `oci://r.example/web@sha256:${'a'.repeat(64)}`, ''],
  ])('reads the OCI reference %s', (ref, chart, version) => {
    const source = object('source.toolkit.fluxcd.io/v1', 'OCIRepository');
    const text =
      source('web', `spec: {url: "oci://r.example/web", ref: ${ref}}`) +
      helmRelease('web', 'spec: {chartRef: {kind: OCIRepository, name: web}}');
    expect(imported({ 'a.yaml': text }).addons.web).toMatchObject({ chart, version });
  });

  test('merges valuesFrom, values and targetPath as the controller does, and names what it cannot read', () => {
    const { addons, notes, spec } = imported({
      'a.yaml':
        SOURCE +
        configMap('m', `data: {values.yaml: "a: map\\nb: map", n: "3", q: "'3'"}`) +
        secret('s', `data: {values.yaml: ${btoa('token: hidden')}}`) +
        secret('sops', 'stringData: {values.yaml: "ENC[AES256_GCM,data:x]"}') +
        release(`  valuesFrom:
  - {kind: ConfigMap, name: m}
  - {kind: Secret, name: s}
  - {kind: Secret, name: sops}
  - {kind: ConfigMap, name: m, valuesKey: "n", targetPath: deep.count}
  - {kind: ConfigMap, name: m, valuesKey: q, targetPath: text}
  - {kind: ConfigMap, name: m, valuesKey: "n", targetPath: top}
  - {kind: Secret, name: absent, targetPath: auth.password}
  values: {b: inline, deep: {count: 1}, top: 1}`),
    });
    expect(addons.web.values).toEqual({
      a: 'map',
      b: 'inline',
      token: 'hidden',
      deep: { count: 3 },
      text: '3',
      top: 1,
    });
    expect(spec.addons.web).toMatchObject({ secrets: ['token'], leftOut: ['auth.password'] });
    expect(notes).toContain('incomplete a.yaml: HelmRelease web: the Secret sops is encrypted, in a.yaml.');
  });

  test('makes clusters environments, which share the base and point at their own patches', () => {
    const { spec, environments, notes } = imported({
      'clusters/prod/apps.yaml': sync('apps/prod') + sync('clusters/prod'),
      'clusters/dev/apps.yaml': sync('apps/base', '  targetNamespace: dev'),
      'apps/base/kustomization.yaml': 'resources: [web.yaml]',
      'apps/base/web.yaml': `${SOURCE}${release('  values: {a: 1, list: [1]}')}${object('v1', 'Service')('x', '')}`,
      'apps/base/retired.yaml': release('', 'retired'),
      'apps/prod/kustomization.yaml': `namespace: prod
resources: [../base, extra.yaml]
patches:
- path: web.yaml
- target: {name: web}
  patch: |
    - {op: replace, path: /spec/chart/spec/version, value: 2.0.0}
    - {op: add, path: /spec/values/list/-, value: 2}
configMapGenerator: [{name: extra, files: [values.yaml=extra-values.yaml]}]`,
      'apps/prod/web.yaml': helmRelease('web', 'spec: {values: {a: 2}}'),
      'apps/prod/extra.yaml': release('  valuesFrom: [{kind: ConfigMap, name: extra}]', 'extra'),
      'apps/prod/extra-values.yaml': 'b: 1',
    });
    expect(environments).toMatchObject({
      dev: { web: { namespace: 'dev', version: '1.0.0', values: { a: 1, list: [1] } } },
      prod: {
        web: { namespace: 'prod', version: '2.0.0', values: { a: 2, list: [1, 2] } },
        extra: { values: { b: 1 } },
      },
    });
    expect(Object.keys(environments.dev)).toEqual(['web']);
    expect(spec.addons.web.values).toEqual(['apps/base/web.yaml#HelmRelease/web/spec/values']);
    expect(spec.addons.extra.values).toEqual(['apps/prod/extra-values.yaml']);
    expect(spec.environments.prod.addons.web).toMatchObject({
      version: 'apps/prod/kustomization.yaml#/patches/1/patch/0/value',
      values: ['apps/prod/web.yaml#HelmRelease/web/spec/values', { setJson: ['list=[1,2]'] }],
    });
    expect(notes).toContain('skipped apps/base/retired.yaml: HelmRelease retired: no cluster or overlay includes it.');
    expect(notes).toContain('other apps/base/web.yaml: Service');
  });

  test('a null in a patch removes the key, and does not delete the default', () => {
    const { addons } = imported({
      'kustomization.yaml': 'resources: [a.yaml]\npatches: [{path: b.yaml}]',
      'a.yaml': SOURCE + release('  values: {a: 1, b: 1}'),
      'b.yaml': helmRelease('web', 'spec: {values: {a: null}}'),
    });
    expect(addons.web.values).toEqual({ b: 1 });
  });

  test('replaces the variables that are known, and names the others', () => {
    const { addons, notes, spec } = imported({
      'clusters/one/apps.yaml':
        sync(
          'apps',
          '  postBuild: {substitute: {N: "3"}, substituteFrom: [{kind: ConfigMap, name: m}, {kind: Secret, name: s}]}',
        ) + sync('settings'),
      'settings/a.yaml': configMap('m', 'data: {HOST: example.com}') + secret('s', 'stringData: {KEY: hidden}'),
      'apps/a.yaml':
        SOURCE + release('  values:\n    a: www.${HOST}\n    b: "${N}"\n    c: ${KEY}\n    d: $${N}\n    e: ${NO:=1}'),
    });
    expect(addons.web.values).toEqual({ a: 'www.example.com', b: 3, c: '${KEY}', d: '${N}', e: 1 });
    expect(spec.addons.web.substitute).toEqual({ HOST: 'example.com', N: '3', NO: '' });
    expect(notes.join()).toContain('${KEY} stays as it is written');
  });

  test('replaces the variables of a post-renderer once, and points at its patch', () => {
    const patch = (value) => `- {op: add, path: /a, value: "${value}"}`;
    const renderer = `  postRenderers:\n  - kustomize:\n      patches:\n      - target: {kind: Pod}\n        patch: |\n          `;
    const { addons, spec, notes } = imported({
      'clusters/a/sync.yaml': sync(
        'apps',
        '  postBuild: {substitute: {N: "3"}, substituteFrom: [{kind: Secret, name: s}]}',
      ),
      'apps/a.yaml': SOURCE + release(`  values: {a: "\${N}"}\n${renderer}${patch('${N} $${N} ${KEY}')}`),
    });
    expect(addons.web.patches[0].text).toBe(patch('3 ${N} ${KEY}'));
    expect(spec.addons.web.patches[0].path).toMatch(/^apps\/a\.yaml#/);
    expect(notes.join()).toContain('${KEY} stays as it is written');
  });

  test('follows components and replacements', () => {
    const { addons } = imported({
      'kustomization.yaml': `namespace: shop
resources: [a.yaml]
components: [more]
replacements:
- source: {kind: HelmRepository, fieldPath: metadata.namespace}
  targets: [{select: {kind: HelmRelease}, fieldPaths: [spec.targetNamespace], options: {create: true}}]`,
      'a.yaml': SOURCE + release(),
      'more/kustomization.yaml': 'kind: Component\npatches: [{path: b.yaml}]',
      'more/b.yaml': helmRelease('web', 'spec: {values: {a: 1}}'),
    });
    expect(addons.web).toMatchObject({ release: 'shop-web', values: { a: 1 } });
  });

  test('takes post-renderers as patches and images', () => {
    const step = '{patches: [{target: {kind: Pod}, patch: "[]"}], images: [{name: a, newTag: "2"}]}';
    const { addons, spec } = imported({ 'a.yaml': SOURCE + release(`  postRenderers: [{kustomize: ${step}}]`) });
    expect(addons.web.patches).toEqual([{ text: '[]', target: { kind: 'Pod' } }]);
    expect(spec.addons.web.images).toEqual([{ name: 'a', newTag: '2' }]);
  });

  test.each([
    [
      { 'a/kustomization.yaml': 'resources: [../b]', 'b/kustomization.yaml': 'resources: [../a]' },
      /cycle: (.) → . → \1/,
    ],
    [{ 'kustomization.yaml': 'resources: [.]' }, 'cycle: . → .'],
    [{ 'kustomization.yaml': 'resources: [../a]' }, 'the path ../a leaves the folder'],
    [{ 'kustomization.yaml': 'patches: [{path: /etc/a.yaml}]' }, 'the path /etc/a.yaml leaves the folder'],
    [{ 'a.yaml': sync('../a') }, 'the path ./../a leaves the folder'],
    [{ 'helmfile.yaml': 'helmfiles: [helmfile.yaml]' }, 'cycle: helmfile.yaml → helmfile.yaml'],
  ])('refuses %j', (texts, message) => {
    expect(() => imported(texts)).toThrow(message);
  });

  test.each([
    ['a missing source', release(), 'its HelmRepository charts is not among these files'],
    ['a file that is no YAML', `${release()}  a: [`, 'It cannot be read'],
  ])('names %s', (_name, text, message) => {
    expect(imported({ 'a.yaml': text })).toMatchObject({ notes: [expect.stringContaining(message)] });
  });

  test('variants of one release among many are no environments', () => {
    const others = ['a', 'b', 'c'].map((name) => [`${name}/a.yaml`, release('', name)]);
    const variants = { 'web/a.yaml': SOURCE + release(), 'web-old/a.yaml': release('  values: {a: 1}') };
    expect(Object.keys(imported({ ...Object.fromEntries(others), ...variants }).addons)).toHaveLength(5);
  });
});

describe('Argo CD', () => {
  const application = (source, name = 'web') =>
    object('argoproj.io/v1alpha1', 'Application')(name, `spec:\n  destination: {namespace: shop}\n${source}`);

  test('takes files, then valuesObject in place of values, then parameters', () => {
    const { addons, notes } = imported({
      'values/one.yaml': 'a: one\nb: one\nc: one\nd: one',
      'values/two.yaml': 'b: two',
      'app.yaml': application(`  sources:
  - {repoURL: "https://git.example/own", ref: values}
  - repoURL: r.example/charts
    chart: web
    targetRevision: 1.10
    helm:
      releaseName: own
      valueFiles: [$values/values/one.yaml, $values/values/t*.yaml, $values/absent.yaml]
      values: "ignored: true"
      valuesObject: {c: object, d: object}
      parameters:
      - {name: e, value: "1", forceString: true}
      - {name: d, value: "x,y"}
      - {name: e, value: "2"}
      - {name: f, value: $ARGOCD_APP_NAME-$$}`),
    });
    expect(addons.web).toMatchObject({ chart: 'oci://r.example/charts/web', version: '1.10', release: 'own' });
    expect(addons.web.values).toEqual({ a: 'one', b: 'two', c: 'object', d: 'x,y', e: '1', f: 'web-$' });
    expect(notes.join()).toContain('absent.yaml is not among these files');
  });

  test('refers to a chart of the repository, and lists an Application of plain manifests', () => {
    const source = (path) => `  source: {repoURL: "https://git.example/own", path: ${path}}`;
    const { spec, notes } = imported({
      'charts/web/Chart.yaml': CHART,
      'plain/a.txt': '',
      'apps.yaml': application(source('charts/web')) + application(source('plain'), 'plain'),
    });
    expect(Object.values(spec.addons)).toMatchObject([{ source: './charts/web' }]);
    expect(notes).toEqual(['other apps.yaml: Application plain, which applies the manifests in plain']);
  });

  test.each([
    ['', ''],
    ['  goTemplate: true\n', '.'],
  ])('makes the clusters of a list generator environments, with %j', (mode, dot) => {
    const { environments, spec, notes } = imported({
      'set.yaml': object('argoproj.io/v1alpha1', 'ApplicationSet')(
        'web',
        `spec:\n${mode}  generators:
  - clusters: {}
  - list:
      elements:
      - {cluster: dev, url: "https://dev.example", version: 2.0.0}
      - {cluster: prod, url: "https://prod.example", version: 1.0.0}
  template:
    metadata: {name: "{{${dot}cluster}}-web"}
    spec:
      destination: {server: "{{${dot}url}}", namespace: shop}
      source:
        repoURL: https://c.example
        chart: web
        targetRevision: "{{ ${dot}version }}"
        helm:
          valuesObject: {host: "{{${dot}cluster}}.example"}`,
      ),
    });
    expect(environments).toMatchObject({
      dev: { web: { release: 'dev-web', version: '2.0.0', values: { host: 'dev.example' } } },
      prod: { web: { release: 'prod-web', version: '1.0.0', values: { host: 'prod.example' } } },
    });
    expect(spec.environments.prod.addons.web.version).toMatch(/generators\/1\/list\/elements\/1\/version$/);
    expect(notes.join()).toContain('its clusters generator is not run');
  });
});

describe('helmfile', () => {
  test('keeps the line break that ends the last block of a patch', () => {
    const patch = '  - kind: ConfigMap\n    metadata: {name: web}\n    data:\n      a: |\n        one\n        two\n';
    const text = `releases:\n- name: web\n  chart: oci://r.example/web\n  strategicMergePatches:\n${patch}`;
    const [found] = imported({ 'helmfile.yaml': text }).addons.web.patches;
    expect(readPatch(found.text).documents[0].value.data).toEqual({ a: 'one\ntwo\n' });
  });

  test.each([
    ['true', { path: 'helmfile.yaml#/releases/name=web/strategicMergePatches/0' }],
    ['on', { patch: expect.stringContaining('paused: true') }],
  ])('points at a patch that kustomize reads as helmfile does, and copies another: %s', (word, want) => {
    const patch = `  - kind: Deployment\n    metadata: {name: web}\n    spec:\n      paused: ${word}\n`;
    const text = `releases:\n- name: web\n  chart: oci://r.example/web\n  strategicMergePatches:\n${patch}`;
    expect(imported({ 'helmfile.yaml': text }).spec.addons.web.patches).toEqual([want]);
  });

  test('reads environments, conditions, values and patches', () => {
    const { environments, spec, notes } = imported({
      'helmfile.yaml': `environments:
  dev: {values: [{cache: {enabled: false}}]}
  prod: {values: [{cache: {enabled: true}}]}
---
repositories:
- {name: c, url: "https://c.example"}
- {name: r, url: r.example/charts, oci: true}
releases:
- name: web
  chart: c/web
  version: 1.0.0
  values:
  - a: "{{ text }}"
  - "{{ .Environment.Name }}.yaml"
  secrets: [secrets.yaml]
  set: [{name: c, value: "x,y"}]
  jsonPatches: [{target: {kind: Pod}, patch: [{op: remove, path: /a}]}]
- {name: cache, chart: r/cache, condition: cache.enabled}
`,
      'dev.yaml': 'b: dev',
      'prod.yaml': 'b: prod',
    });
    expect(Object.keys(environments.dev)).toEqual(['web']);
    expect(environments.prod).toMatchObject({
      web: { values: { a: '{{ text }}', b: 'prod', c: 'x,y' }, patches: [{ text: '- op: remove\n  path: /a' }] },
      cache: { chart: 'oci://r.example/charts/cache' },
    });
    expect(spec.addons.web).toMatchObject({ version: 'helmfile.yaml#1/releases/name=web/version' });
    expect(notes.join()).toContain('secrets.yaml is encrypted');
  });

  test.each([
    ['helmfile.yaml.gotmpl', 'releases:\n{{ range .Values.all }}\n- name: a\n{{ end }}'],
    ['helmfile.yaml', 'releases:\n- name: a\n  chart: oci://r.example/a\n  version: {{ .Values.version }}'],
    ['helmfile.yaml', `releases:\n- name: a\n  chart: oci://r.example/a\n  version: '{{ env "V" }}'`],
  ])('says to pipe in helmfile build for a templated %s', (path, text) => {
    const { addons, notes } = imported({ [path]: text });
    expect([addons, notes]).toEqual([{}, [expect.stringContaining('"helmfile build')]]);
  });
});
