import { load, loadAll } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { exportProject } from './export.ts';
import { projectOf } from './testing.ts';

const TOOLS = ['argocd', 'flux', 'helmfile'];
const GIT = { url: 'git@git.example.com:platform/clusters.git', path: 'addons' };
const PASSWORD = 'Xk29-fjq8-LLm3';

const from = (chart) => `source: "https://charts.example.com", chart: ${chart}, version: 1.0.0`;

function answer(tool, addons, texts = {}, git = GIT) {
  const { project, evaluators } = projectOf({
    'addonsmith.yaml': `format: 2\nkubeVersion: "1.34"\naddons:\n${addons}`,
    ...texts,
  });
  return exportProject(project, { tool, git }, evaluators);
}

function exported(...args) {
  const { files, notes } = answer(...args);
  const text = (path) => files.find((file) => file.path === path)?.text;
  return {
    files,
    notes: notes.join('\n'),
    text,
    object: (path) => loadAll(text(path)).at(-1),
    tracked: files.flatMap(({ path, text, secret }) => (secret ? [] : `${path}\n${text}`)).join('\n'),
  };
}

const web = (values, more = '') => [
  `  web: {${from('web')}, namespace: apps, values: [web.yaml${more}]}\n`,
  { 'web.yaml': values },
];
const NEEDY = `  widgets: {${from('widgets')}}\n  operator: {source: "oci://ghcr.io/example/operator", version: 1.0.0, namespace: operators}\n`;

describe.each(TOOLS)('%s', (tool) => {
  test('the comments of every layer are there, and the same project gives the same bytes', () => {
    const args = [
      `  web: {${from('web')}, values: [web.yaml]}\nenvironments:\n  prod:\n    addons:\n      web: {values: [prod.yaml]}\n`,
      { 'web.yaml': '# Shared.\nreplicas: 2 # Two zones.\n', 'prod.yaml': 'replicas: 3 # Three zones.\n' },
    ];
    const { tracked, files } = exported(tool, ...args);
    for (const comment of ['# Shared.', '# Two zones.', 'replicas: 3 # Three zones.'])
      expect(tracked).toContain(comment);
    expect(exported(tool, ...args).files).toEqual(files);
  });

  test.each([
    ['a value', `auth:\n  password: ${PASSWORD}\n`, ''],
    ['a comment beside it', `auth:\n  password: 9fK2-other-77Qz # was ${PASSWORD}\n`, ''],
    ['a comment elsewhere', `# log in with ${PASSWORD}\nreplicas: 2\nauth:\n  password: ${PASSWORD}\n`, ''],
    [
      'an item of a list',
      `data:\n  env:\n    - {name: MODE, value: fast}\n    - {name: DB_PASSWORD, value: ${PASSWORD}}\n`,
      '',
    ],
    ['an alias', `auth:\n  password: &p ${PASSWORD}\ndata:\n  copy: *p\n`, ''],
    [
      'a copy of one that is replaced',
      `auth:\n  password: ${PASSWORD}\ndata:\n  copy: ${PASSWORD}\n`,
      ', {set: [auth.password=null]}',
    ],
    ['--set', '', `, {set: [auth.password=${PASSWORD}]}`],
  ])('a credential in %s reaches no tracked file', (_name, values, more) => {
    const { tracked, files, notes } = exported(tool, ...web(values, more));
    expect(tracked + notes).not.toContain(PASSWORD);
    expect(tracked).not.toContain(btoa(PASSWORD));
    const [secret] = files.filter((file) => file.secret);
    expect(secret.text).toBeTruthy();
    expect(notes).toContain(secret.path);
  });

  test('a credential in a patch reaches no tracked file', () => {
    const patch = `- op: add\n  path: /spec/template/spec/containers/0/env\n  value: [{name: DB_PASSWORD, value: ${PASSWORD}}]\n`;
    const addons = `  web: {${from('web')}, patches: [{path: env.yaml, target: {kind: Deployment}}]}\n`;
    const { tracked, files } = exported(tool, addons, { 'env.yaml': patch });
    expect(tracked).not.toContain(PASSWORD);
    expect(files.find(({ secret }) => secret).text).toContain(PASSWORD);
  });

  test('an integer from --set stays among the values where the chart prints the same for a float', () => {
    expect(exported(tool, ...web('', ', {set: [replicas=3]}')).tracked).toContain('replicas: 3\n');
  });

  test('an addon whose chart is not published goes out as manifests, with a note', () => {
    const { tracked, notes } = exported(tool, '  web: {source: ./web, namespace: apps}\n');
    expect(tracked).toMatch(/manifests\/web\/.*deployment-web\.yaml\n.*\napiVersion: apps\/v1/);
    expect(notes).toContain('because its chart is not published');
  });

  test('no two files share a path, whatever the addons are called', () => {
    const keys = ['kustomization', 'repositories', 'namespaces', 'secrets', 'manifests'];
    const { files } = exported(tool, keys.map((key) => `  ${key}: {${from('web')}}\n`).join(''));
    expect(new Set(files.map(({ path }) => path)).size).toBe(files.length);
  });
});

test.each(['flux', 'helmfile'])(
  '%s: a clone that lacks a credential gives the same objects, and no file of secrets',
  (tool) => {
    const whole = exported(tool, ...web(`replicas: 2\nauth:\n  password: ${PASSWORD}\n`));
    const [addons, texts] = web('replicas: 2\n');
    const clone = exported(tool, addons.replace('values:', 'leftOut: [auth.password], values:'), texts);
    const deployed = ({ files }) => files.filter(({ path, secret }) => !secret && path !== 'README.md');
    expect(deployed(clone)).toEqual(deployed(whole));
    expect(clone.files.filter(({ secret }) => secret)).toEqual([
      { path: 'secrets/web.yaml', text: undefined, secret: true },
    ]);
    expect(clone.notes).toContain('has no value for `auth.password`');
  },
);

describe('Flux', () => {
  test('patches and the mirror are a post-renderer, which is told to see the hooks only where they change', () => {
    const specOf = (chart, more) => exported('flux', `  a: {${from(chart)}}\n${more}`).object('a.yaml').spec;
    expect(specOf('web', 'imageMirror: mirror.example.com\n')).not.toHaveProperty('postRenderStrategy');
    expect(specOf('operator', 'imageMirror: mirror.example.com\n')).toMatchObject({
      postRenderStrategy: 'combined',
      postRenderers: [{ kustomize: { images: [{ newName: 'mirror.example.com/example/migrate' }] } }],
    });
  });

  test("a patch of a chart's crds folder, which no post-renderer sees, makes the addon manifests", () => {
    const patch = `{patch: '[{op: add, path: /metadata/labels, value: {a: b}}]', target: {kind: CustomResourceDefinition}}`;
    expect(exported('flux', `  a: {${from('operator')}, patches: [${patch}]}\n`).notes).toContain('crds folder');
  });

  test('a release waits for the one that defines its kinds, and keeps its own name and namespace', () => {
    const { object, text } = exported('flux', NEEDY);
    expect(object('kustomization.yaml').resources).toEqual(['repositories.yaml', 'operator.yaml', 'widgets.yaml']);
    expect(object('widgets.yaml').spec).toMatchObject({
      dependsOn: [{ name: 'operator' }],
      chart: {
        spec: { chart: 'widgets', version: '1.0.0', sourceRef: { name: object('repositories.yaml').metadata.name } },
      },
    });
    expect(loadAll(text('operator.yaml'))).toMatchObject([
      { kind: 'OCIRepository', spec: { url: 'oci://ghcr.io/example/operator', ref: { tag: '1.0.0' } } },
      {
        spec: {
          releaseName: 'operator',
          storageNamespace: 'operators',
          install: { createNamespace: true },
          upgrade: { crds: 'CreateReplace' },
        },
      },
    ]);
  });

  test('substitution is switched off only for a release with text that it would change', () => {
    const annotationsFor = (text) =>
      exported('flux', ...web(`data: {text: "${text}"}\n`)).object('web.yaml').metadata.annotations;
    expect(annotationsFor(`\${HOME}`)).toEqual({ 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' });
    expect(annotationsFor('$(HOME)')).toBeUndefined();
  });

  test('an integer that matters goes by targetPath, and not in the values that would win over it', () => {
    const [map, release] = loadAll(exported('flux', ...web('size: 5\n', ', {set: [size=3000000]}')).text('web.yaml'));
    expect(map.data).toEqual({ size: '3000000' });
    expect(release.spec.valuesFrom).toEqual([
      { kind: 'ConfigMap', name: map.metadata.name, valuesKey: 'size', targetPath: 'size' },
    ]);
    expect(release.spec.values).toBeUndefined();
  });

  test('manifests of a kind that a release defines get a Kustomization of their own, for which it asks the path', () => {
    const addons = NEEDY.replace(from('widgets'), 'source: ./widgets');
    expect(answer('flux', addons, {}, {})).toMatchObject({ kind: 'question', asked: ['path'] });
    const { object } = exported('flux', addons);
    expect(object('kustomization.yaml').resources).toEqual(['operator.yaml', 'widgets.yaml']);
    expect(object('widgets.yaml')).toMatchObject({
      kind: 'Kustomization',
      spec: { path: './addons/manifests/widgets' },
    });
  });
});

describe('Argo CD', () => {
  test('waves follow the needs, and a large CRD is applied on the server', () => {
    const { object } = exported('argocd', NEEDY);
    expect(object('operator.yaml')).toMatchObject({
      metadata: { annotations: { 'argocd.argoproj.io/sync-wave': '0' } },
      spec: {
        source: { repoURL: 'ghcr.io/example', chart: 'operator', targetRevision: '1.0.0' },
        syncPolicy: { syncOptions: ['CreateNamespace=true', 'ServerSideApply=true'] },
      },
    });
    expect(object('widgets.yaml')).toMatchObject({
      metadata: { annotations: { 'argocd.argoproj.io/sync-wave': '1' } },
      spec: { syncPolicy: { syncOptions: ['SkipDryRunOnMissingResource=true'] } },
    });
  });

  test('values with a null are text, and others an object', () => {
    const helmFor = (values) => exported('argocd', ...web(values)).object('web.yaml').spec.source.helm;
    expect(helmFor('replicas: 2\n')).toEqual({ releaseName: 'web', valuesObject: { replicas: 2 } });
    expect(load(helmFor('data: {preset: null}\n').values)).toEqual({ data: { preset: null } });
  });

  test('manifests need the place in git, which is asked for and never made up', () => {
    const addons = '  web: {source: ./web}\nenvironments: {prod: {}}\n';
    expect(answer('argocd', addons, {}, {})).toMatchObject({ kind: 'question', asked: ['url', 'path'] });
    expect(exported('argocd', addons).object('prod/web.yaml').spec.source).toEqual({
      repoURL: GIT.url,
      targetRevision: 'HEAD',
      path: 'addons/prod/manifests/web',
    });
    expect(() => answer('argocd', addons, {}, { ...GIT, url: 'https://me:token@example.com/a.git' })).toThrow(
      /no login/,
    );
    expect(() => answer('argocd', addons, {}, { ...GIT, path: '../other' })).toThrow(/lead down/);
  });
});

describe('helmfile', () => {
  test('it is plain YAML while the environments do not differ', () => {
    const { text } = exported('helmfile', `${NEEDY}environments: {staging: {}, prod: {}}\n`);
    expect(loadAll(text('helmfile.yaml'))).toMatchObject([
      { environments: { staging: {}, prod: {} } },
      {
        releases: [
          { name: 'operator', wait: true },
          { name: 'widgets', needs: ['operators/operator'] },
        ],
      },
    ]);
  });

  test("the shared values stand once, beside each environment's own", () => {
    const own = (name) => `  ${name}: {addons: {web: {values: [${name}.yaml]}}}\n`;
    const { text } = exported(
      'helmfile',
      `  web: {${from('web')}, values: [web.yaml]}\nenvironments:\n${own('a')}${own('b')}`,
      {
        'web.yaml': 'size: 2\n',
        'a.yaml': 'replicas: 1\n',
        'b.yaml': 'replicas: 3\n',
      },
    );
    expect(text('helmfile.yaml.gotmpl')).toContain(
      '      - values/web.yaml\n      - values/{{ .Environment.Name }}/web.yaml\n',
    );
    expect([text('values/web.yaml'), text('values/b/web.yaml')]).toEqual(['size: 2\n', 'replicas: 3\n']);
  });
});
