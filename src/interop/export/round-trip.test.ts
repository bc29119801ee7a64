import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { resolve, resolveAll } from '../../project/resolve.ts';
import { importReleases } from '../import/import.ts';
import { repositoryOf } from '../import/repository.ts';
import { exportProject } from './export.ts';
import { asNewFolder } from './ledger.ts';
import { evaluatorsFor, projectOf } from './testing.ts';

const text = fc.constantFrom(
  'x',
  '',
  'on',
  '1.10',
  `\${A}`,
  '$$',
  '{{ .B }}',
  'a,b',
  'one\ntwo\n',
  'ref+echo://c',
  'é: #',
);
const { map } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(text, fc.constantFrom(null, true, 0.5, 3000000)),
    tie('map'),
    fc.array(tie('value'), { maxLength: 2 }),
  ),
  map: fc.dictionary(fc.constantFrom('a', 'b.c', 'preset', 'limits'), tie('value'), {
    maxKeys: 3,
    noNullPrototype: true,
  }),
}));
const layer = fc.oneof(
  map.map((data) => dump({ data })),
  fc
    .constantFrom('replicas=3', 'size=3000000', 'ports[0].number=4000000', 'data.a=null')
    .map((each) => ({ set: [each] })),
  fc.constant({ setString: ['data.preset=7'] }),
);
const patch = fc.constantFrom(
  { patch: '- op: replace\n  path: /spec/replicas\n  value: 7\n', target: { kind: 'Deployment' } },
  {
    patch: `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: any}\ndata: {size: "\${A} {{ b }}"}\n`,
    target: { kind: 'ConfigMap' },
  },
);
const changes = (isPatched) =>
  fc.record({
    values: fc.array(layer, { maxLength: 2 }),
    patches: fc.array(patch, { maxLength: isPatched ? 2 : 0 }),
    images: fc.subarray(isPatched ? [{ name: 'nginx', newTag: '1.28' }] : []),
  });
const addon = (isPatched) =>
  fc.record({
    source: fc.constantFrom(
      { source: 'https://charts.example.com', chart: 'web' },
      { source: 'oci://ghcr.io/example/web' },
    ),
    namespace: fc.constantFrom('default', 'apps'),
    release: fc.constantFrom('', '-renamed'),
    shared: changes(isPatched),
    prod: changes(isPatched),
  });

function textsOf(addons, hasEnvironments) {
  const texts = {};
  const withFiles = ({ values, ...rest }) => ({
    ...rest,
    values: values.map((each) => {
      if (typeof each !== 'string') return each;
      const name = `${Object.keys(texts).length}.yaml`;
      texts[name] = each;
      return name;
    }),
  });
  const byKey = (specOf) =>
    Object.fromEntries(addons.map((each, index) => [`web-${index}`, specOf(each, `web-${index}`)]));
  const spec = {
    format: 2,
    kubeVersion: '1.34',
    addons: byKey(({ source, namespace, release, shared }, key) => ({
      ...source,
      version: '1.0.0',
      namespace,
      release: key + release,
      ...withFiles(shared),
    })),
    ...(hasEnvironments && { environments: { staging: {}, prod: { addons: byKey(({ prod }) => withFiles(prod)) } } }),
  };
  return { ...texts, 'addonsmith.yaml': dump(JSON.parse(JSON.stringify(spec))) };
}

function objectsOf(project, environment) {
  const runs = evaluatorsFor(project)
    .run(resolve(project, environment))
    .pipelines.map((each) => each.requireRendered());
  return Object.fromEntries(
    runs.map(({ installation, sections }) => [
      installation.settings.release,
      sections.flatMap(({ parsed }) => parsed.manifests.map(({ object }) => object)),
    ]),
  );
}

// Argo CD takes patched addons as manifests, and helmfile's environments make a template. Neither is imported as a release.
test.each([
  ['flux', { patches: true, environments: true }],
  ['argocd', { patches: false, environments: true }],
  ['helmfile', { patches: true, environments: false }],
])(
  '%s: export and then import gives the same objects',
  (tool, takes) => {
    const addons = fc.array(addon(takes.patches), { minLength: 1, maxLength: 2 });
    fc.assert(
      fc.property(addons, takes.environments ? fc.boolean() : fc.constant(false), (given, hasEnvironments) => {
        const { project, evaluators } = projectOf(textsOf(given, hasEnvironments));
        const { files } = exportProject(project, { tool }, evaluators);
        const imported = importReleases(repositoryOf(asNewFolder(files)), { path: '', kubeVersion: '1.34' });
        for (const { name } of resolveAll(project)) {
          expect(objectsOf(imported.project, name)).toEqual(objectsOf(project, name));
        }
      }),
      { seed: 16, numRuns: 25 },
    );
  },
  30_000,
);
