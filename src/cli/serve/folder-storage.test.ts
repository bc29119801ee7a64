/** The page's storage against the real server and real files, without a browser. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { FOLDER_PARAMETER } from '../../engine/helper-protocol.ts';
import { DEMO_CHART, EMPTY, newEngine, sourceOf, withAddon } from '../../engine/test-support.ts';
import type { Project } from '../../project/project.ts';
import { servedFolder } from '../../ui/host/folder.ts';
import { FolderStorage } from '../../ui/host/folder-storage.ts';
import { run, write } from '../testing.ts';

write('app/index.html', '');
const nodeFetch = fetch;
afterAll(() => void vi.unstubAllGlobals());

async function serve(name: string, answer = 0) {
  const folder = dirname(write(`${name}/README.md`, ''));
  const url = new URL((await run(['serve', folder, '--port', '0'])).out);
  vi.stubGlobal('fetch', (path: string, init: RequestInit) =>
    nodeFetch(new URL(path, url), { ...init, headers: { ...init.headers, origin: url.origin } }),
  );
  const engine = newEngine();
  const asked: unknown[] = [];
  const unused: (readonly string[])[] = [];
  const storage = new FolderStorage(name, {
    folder: servedFolder(url.searchParams.get(FOLDER_PARAMETER) ?? ''),
    restore: async (files) => engine.restore({ kind: 'folder', files }),
    save: async (project, onto) => engine.save(project, { kind: 'folder', onto }).files,
    async ask({ details }) {
      asked.push(details);
      return answer;
    },
    onUnused: (paths) => unused.push(paths),
  });
  const save = async (project: Project) => storage.write(project, { over: (await storage.read())?.revision });
  const textOf = (path: string) => readFileSync(join(folder, path), 'utf8');
  return { folder, engine, storage, asked, unused, save, textOf };
}

test('starts a project, adds an opened chart with a credential, and takes back the files that it made', async () => {
  const { folder, engine, save, textOf } = await serve('new');
  await save(EMPTY);
  await save(withAddon(engine, EMPTY, sourceOf(engine, DEMO_CHART), { values: 'replicas: 2\npassword: hunter2\n' }));
  expect(textOf('addonsmith.yaml')).toContain('\n  demo:\n    source: ./sources/demo\n');
  expect(textOf('values/demo/values.yaml')).not.toContain('hunter2');
  expect(textOf('addonsmith.secrets.yaml')).toContain('hunter2');
  expect((await run(['render', folder])).out).toContain('replicas: 2');
  await save(EMPTY);
  expect(readdirSync(folder).filter((name) => ['values', 'sources'].includes(name))).toEqual([]);
});

test("removing an addon leaves the user's own files, and undo brings it back without a question", async () => {
  write(
    'own/addonsmith.yaml',
    'format: 2\nkubeVersion: "1.34"\naddons:\n  a: {source: netchecker, values: [a.yaml]}\n',
  );
  write('own/a.yaml', '# Mine\n');
  const { folder, storage, asked, unused, save, textOf } = await serve('own');
  const project = (await storage.read())?.project as Project;
  await save({ ...project, spec: { ...project.spec, addons: {} } });
  expect(existsSync(join(folder, 'a.yaml'))).toBe(true);
  await save(project);
  expect(textOf('addonsmith.yaml')).toContain('a.yaml');
  expect([textOf('a.yaml'), asked]).toEqual(['# Mine\n', []]);
  expect(unused).toEqual([['a.yaml'], []]);
});

test.each([
  [0, 'a: 1\n'],
  [1, '# Older\n'],
])('a file that stands where a new one was to go is put to the user, who answers %i', async (answer, text) => {
  const path = 'values/netchecker/values.yaml';
  write(`taken-${answer}/${path}`, '# Older\n');
  const { engine, storage, asked, save, textOf } = await serve(`taken-${answer}`, answer);
  await save(withAddon(engine, EMPTY, 'netchecker', { values: 'a: 1\n' }));
  expect(asked).toEqual([[path]]);
  expect([textOf(path), (await storage.read())?.project.files.get(path)]).toEqual([text, text]);
});
