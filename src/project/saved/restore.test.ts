import { readFileSync } from 'node:fs';
import { base64urlnopad } from '@scure/base';
import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { unpackArchive } from '../../data/archive.ts';
import { DEMO_CHART, newEngine, opened, resultOf, withValues } from '../../engine/test-support.ts';
import { digestBytes } from '../../sources/file-sets.ts';
import type { Project } from '../project.ts';
import { encodeLink } from './link.ts';

const engine = newEngine();
const demo = opened(engine, DEMO_CHART, { values: 'replicas: 2 # two\r\n' });
const share = (project: Project) => engine.save(project, { kind: 'link' });
const url = `https://example.com/app/#${share(demo).link}`;
const noise = (length: number): string =>
  Array.from({ length: length / 64 }, (_, index) => digestBytes(Uint8Array.of(index, index >> 8))).join('');
const fixture = (name: string): Buffer => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

describe('a link', () => {
  test.each([
    ['as it is', url],
    ['before a full stop', `${url}.`],
    ['within brackets', `(${url}).`],
    ['wrapped and quoted by a mail program', url.replace(/.{72}/g, '$&\r\n> ')],
    ['with escaped line breaks', url.replace(/.{72}/g, '$&%0A')],
    ['without the end of its check', url.slice(0, -5)],
  ])('opens %s, with the small chart that it carries', (_name, link) => {
    expect(newEngine().restore({ kind: 'link', link })).toMatchObject({
      project: { spec: demo.spec, files: demo.files },
      sources: [{}],
      notices: [],
    });
  });

  test.each([
    ['cut short', url.slice(0, -40), 'incomplete'],
    ['cut to its start', url.slice(0, url.indexOf('#') + 3), 'incomplete'],
    ['with another check', `${url.slice(0, -8)}00000000`, 'damaged'],
    ['of a newer format', url.replace('#v2.', '#v3.'), 'newer Addonsmith'],
    ['to a heading', 'https://example.com/#usage', 'holds no project'],
    ['that inflates', `v1.${base64urlnopad.encode(deflateSync(new Uint8Array(20e6)))}`, 'limit of 2 MB'],
  ])('%s is refused', (_name, link, message) => {
    expect(() => engine.restore({ kind: 'link', link })).toThrow(message);
  });

  test('carries 30 KB of values, and refuses more than its limit', () => {
    const large = withValues(demo, `image: x${noise(30_080)}`);
    expect(engine.restore(share(large)).project.files).toEqual(large.files);
    expect(() => share(withValues(demo, `# ${'x'.repeat(2.2e6)}`))).toThrow('share it as a bundle');
  });

  test('names a large chart by its digest, and the receiver is asked for it', () => {
    const large = opened(engine, { ...DEMO_CHART, 'templates/NOTES.txt': noise(64_000) });
    const { link, omitted } = share(large);
    const receiver = newEngine();
    const { project } = receiver.restore({ kind: 'link', link });
    expect(omitted).toMatchObject([{ key: 'demo', kind: 'files' }]);
    expect([...project.sources]).toMatchObject([...large.sources]);
    expect(resultOf(receiver, project).findings).toMatchObject([{ rule: 'missing-files' }]);
  });

  test('cannot pass off other files under a digest', () => {
    const { fragment } = encodeLink(JSON.parse(engine.save(demo, { kind: 'document' }).text), [
      new Map([['Chart.yaml', Uint8Array.of(255)]]),
    ]);
    expect(newEngine().restore({ kind: 'link', link: fragment }).sources).toEqual([]);
  });
});

describe('a document of format 1', () => {
  const entry = { key: 'a', source: { kind: 'builtin', id: 'metrics-server' } };
  const restore = (change: object) =>
    engine.restore({
      kind: 'document',
      text: JSON.stringify({ format: 1, kubeVersion: '1.34', addons: [entry], ...change }),
    });

  test.each([
    [{ format: 3 }, 'newer Addonsmith'],
    [{ format: undefined }, 'not an Addonsmith project'],
    [{ kubeVersion: 'latest' }, 'kubeVersion must be a Kubernetes version'],
    [{ addons: 3 }, 'addons has the wrong type'],
    [{ addons: [{ key: 'a' }] }, 'addons.0.source is missing'],
    [{ addons: [entry, entry] }, 'different keys'],
    [{ addons: [{ ...entry, key: '../a' }] }, 'addons.0.key must be a short name'],
    [{ sources: [[['../a', 'text', '']]] }, 'must be a path within'],
  ])('with %j is refused', (change, message) => {
    expect(() => restore(change)).toThrow(message);
  });

  test('says that the version of an addon differs', () => {
    expect(restore({ addons: [{ ...entry, version: '0.0.1' }] }).notices).toEqual([
      expect.stringContaining('version 0.0.1'),
    ]);
  });

  test('keeps an addon that this version does not have', () => {
    const { project } = restore({
      addons: [{ ...entry, source: { kind: 'builtin', id: 'constructor' }, values: 'a: 1' }],
    });
    expect(project.files.get('values/a/values.yaml')).toBe('a: 1');
    expect(resultOf(engine, project).findings).toMatchObject([{ rule: 'missing-files' }]);
  });
});

// These files were written by the first release of each format. They are never regenerated.
test.each([
  ['link', () => engine.restore({ kind: 'link', link: fixture('format-1.link').toString() })],
  ['bundle', () => engine.restore({ kind: 'folder', files: unpackArchive(new Uint8Array(fixture('format-1.zip'))) })],
  ['stored document', () => engine.restore({ kind: 'document', text: fixture('format-1.json').toString() })],
])('a %s of format 1 still opens', (_name, open) => {
  const { project } = open();
  expect(project.spec).toMatchObject({
    kubeVersion: '1.34',
    addons: { demo: { namespace: 'tools', values: ['values/demo/values.yaml'], leftOut: ['password'] } },
  });
  expect(project.files.get('values/demo/values.yaml')).toBe('# Mine\nreplicas: 2\n');
  expect(resultOf(engine, project).output?.text).toContain('replicas: 2');
});

test.each([
  ['link', { kind: 'link', link: fixture('format-2.link').toString() }, false],
  ['stored document', { kind: 'document', text: fixture('format-2.json').toString() }, false],
  ['folder', { kind: 'folder', files: unpackArchive(new Uint8Array(fixture('format-2.zip'))) }, true],
  ['bundle', { kind: 'folder', files: unpackArchive(new Uint8Array(fixture('format-2-bundle.zip'))) }, true],
] as const)('a %s of format 2 opens', (_name, saved, hasCredentials) => {
  const { project } = engine.restore(saved);
  expect(project.spec).toMatchObject({
    kubeVersion: '1.34',
    addons: { demo: { namespace: 'tools' } },
    environments: { staging: {}, prod: { kubeVersion: '1.33' } },
  });
  expect(project.files.get('values/demo/values.yaml')).toBe(
    hasCredentials
      ? '# Mine\npassword: hunter2\nreplicas: 2\nargs: [--v=2, --token=hunter3]\n'
      : '# Mine\nreplicas: 2\nargs: [--v=2, --token=__LEFT_OUT_ARGS__]\n',
  );
  expect(resultOf(engine, project, 'staging').output?.text).toContain('replicas: 2');
  expect(resultOf(engine, project, 'prod').output?.text).toMatch(/replicas: 3[\s\S]*nginx:2/);
});

test('a link carries what its sender was showing', () => {
  const showing = { key: 'demo', environment: 'prod' };
  expect(engine.restore({ kind: 'link', link: fixture('format-2.link').toString() }).showing).toEqual(showing);
  expect(engine.restore(engine.save(demo, { kind: 'link', showing })).showing).toEqual(showing);
});

test('a second copy of a chart in format 1 keeps the release that it had', () => {
  const document = JSON.parse(fixture('format-1.json').toString());
  const text = JSON.stringify({ ...document, addons: [...document.addons, { ...document.addons[0], key: 'demo-2' }] });
  for (const receiver of [engine, newEngine()]) {
    expect(receiver.restore({ kind: 'document', text }).project.spec.addons['demo-2']?.release).toBe('demo');
  }
});

test('a hand edit to the values of a bundle of format 1 counts', () => {
  const files = new Map(unpackArchive(new Uint8Array(fixture('format-1.zip'))));
  files.set('values/demo/values.yaml', new TextEncoder().encode('password: x # mine\nreplicas: 4\n'));
  const { project, notices } = engine.restore({ kind: 'folder', files });
  expect([...project.files.values(), ...notices]).toEqual(['password: x # mine\nreplicas: 4\n']);
});
