import { readFileSync } from 'node:fs';
import { beforeEach, expect, test, vi } from 'vitest';
import { EMPTY, withAddon } from '../../engine/test-support.ts';
import { withoutAddon } from '../../project/edit.ts';
import { resolve } from '../../project/resolve.ts';
import { listProjects } from './browser-storage.ts';
import { isWhollyHarmless, withHarmlessEdits } from './storable.ts';
import { engine, MemoryStorage, Tab } from './test-support.ts';

const FRESH = withAddon(engine, EMPTY, 'cluster-autoscaler', { values: 'a: 1\nb: 1\n' });
const SECRET = 'awsSecretAccessKey: very-private-0123456789\n';
let local: MemoryStorage;
const open = (session?: MemoryStorage) => new Tab(local, session).open(FRESH);
const lasting = () => [...local.items.values()].join();

beforeEach(() => {
  // Nothing is saved unless a test says so, as when the page ends before its timer.
  vi.useFakeTimers();
  local = new MemoryStorage();
});

test('nothing is stored until the first edit, which is then saved by itself', async () => {
  const tab = await open();
  await vi.runAllTimersAsync();
  expect(lasting()).toBe('');
  tab.type('a: 2\n');
  await vi.runAllTimersAsync();
  expect((await open()).text).toBe('a: 2\n');
});

test('typing that was not saved wins over the storage after a reload, and takes in what others stored', async () => {
  const tab = await open();
  await tab.save('a: 2\nb: 1\n');
  tab.type('a: 3\nb: 1\n');
  await (await open()).save('a: 2\nb: 5\n');
  const reloaded = await open(tab.session);
  expect(reloaded.text).toBe('a: 3\nb: 5\n');
  await reloaded.autosave.sync();
  expect((await open()).text).toBe('a: 3\nb: 5\n');
});

test('a full storage is reported, loses nothing at a reload, and is written once there is room', async () => {
  const tab = await open();
  await tab.save('a: 2\n');
  local.isFull = true;
  await tab.save('a: 3\n');
  expect(tab.failure).toContain('full');
  const reloaded = await open(tab.session);
  await reloaded.autosave.sync();
  expect(reloaded.text).toBe('a: 3\n');
  local.isFull = false;
  await reloaded.autosave.sync();
  expect([reloaded.failure, (await open()).text]).toEqual([undefined, 'a: 3\n']);
});

test('two tabs that write at the same moment keep each other’s fields', async () => {
  const [one, two] = [await open(), await open()];
  await Promise.all([one.save('a: 2\nb: 1\n'), two.save('a: 1\nb: 3\n')]);
  await Promise.all([one.autosave.sync(), two.autosave.sync()]);
  expect([one.text, two.text, (await open()).text]).toEqual(Array(3).fill('a: 2\nb: 3\n'));
});

test('undo and redo move only the edits of their own tab', async () => {
  const [one, two] = [await open(), await open()];
  await one.save('a: 2\nb: 1\n');
  await two.autosave.sync();
  expect(two.store.getState().past).toEqual([]);
  await two.save('a: 2\nb: 3\n');
  await one.autosave.sync();
  one.history.undo();
  await one.autosave.sync();
  expect((await open()).text).toBe('a: 1\nb: 3\n');
  one.history.redo();
  expect(one.text).toBe('a: 2\nb: 3\n');
});

test.each([false, true])('a field set elsewhere waits for text that does not parse (reload: %s)', async (reloads) => {
  const [one, two] = [await open(), await open()];
  one.type('a: 2\nb: 1\n');
  await one.save('a: [2\nb: 1\n');
  await two.autosave.sync();
  await two.save('a: 2\nb: 3\n');
  await one.save('a: [2, 4\nb: 1\n');
  expect((await open()).text).toBe('a: 2\nb: 3\n');
  const again = reloads ? await open(one.session) : one;
  await again.save('a: [2, 4]\nb: 1\n');
  expect([again.text, (await open()).text]).toEqual(Array(2).fill('a: [2, 4]\nb: 3\n'));
});

test('what is deleted while the text does not parse stays deleted', async () => {
  const tab = await open();
  tab.type('a: 1\nb: 1\nc: 1\n');
  await tab.save('a: 1\nb: 1\nc: [');
  await tab.save('a: 1\nb: 1\n');
  expect(tab.text).toBe('a: 1\nb: 1\n');
});

test('a credential stays in its tab through the edits of another, and goes with its addon', async () => {
  const one = await open();
  await one.save(`a: 1\n${SECRET}`);
  const two = await open();
  await two.save('a: 2\n');
  await one.autosave.sync();
  expect(one.text).toBe(`a: 2\n${SECRET}`);
  expect(lasting()).not.toContain('very-private');
  two.history.commit((project) => withoutAddon(project, 'cluster-autoscaler'));
  await two.autosave.sync();
  await one.autosave.sync();
  expect([one.project.spec.addons, one.project.files.size]).toEqual([{}, 0]);
});

test('credentials and the seed last once they are remembered, and leave the device when they are not', async () => {
  const one = await open();
  await one.save(`a: 1\n${SECRET}`);
  one.store.setState({ keepsCredentials: true });
  await one.autosave.rewrite();
  const two = await open();
  expect([two.text, two.project.seed, two.store.getState().keepsCredentials]).toEqual([one.text, FRESH.seed, true]);
  two.store.setState({ keepsCredentials: false });
  await two.autosave.rewrite();
  await one.autosave.sync();
  expect(one.text).toContain(SECRET);
  await one.save(`a: 2\n${SECRET}`);
  expect(lasting()).not.toMatch(new RegExp(`very-private|${FRESH.seed}`));
});

test('a closing page stores what the last results showed to be no credential', async () => {
  const tab = await open();
  const seen = `a: 1\nb: 1\nawsRegion: eu-north-1\n${SECRET}`;
  tab.type(seen);
  const results = new Map(engine.evaluate(resolve(tab.project)).map((result) => [result.key, result]));
  tab.store.setState({ results });
  tab.type(`${seen}unseen: text\nswitched: true\n`);
  tab.autosave.saveAtOnce((stored, unsaved) => withHarmlessEdits(tab.store.getState(), stored, unsaved));
  expect((await open()).text).toBe('a: 1\nb: 1\nawsRegion: eu-north-1\nswitched: true\n');
});

test.each([
  ['the rest of a word', 'awsRegion: e', 'awsRegion: eu-north-1', true],
  ['the rest of a number', 'replicaCount: 1', 'replicaCount: 12', true],
  ['an address', 'awsRegion: e', 'awsRegion: e://me:pw1@host', false],
  ['a word as long as a token', 'awsRegion: g', 'awsRegion: glpat-0123456789abcdefghij', false],
  ['a password that began like a switch', 'password: n', 'password: nobody', false],
  ['a password that was a switch so far', 'password: "no"', 'password: nobody', false],
  ['a copy of a password', 'password: Hunter-22\nc: H', 'password: Hunter-22\nc: Hunter-22', false],
  ['a key that the results have not seen', 'c: 1', 'c: 1\nd: word', false],
  ['a comment', 'c: 1', 'c: 1 # Why.', false],
])('%s, typed after the last results, is stored or makes the closing page ask', async (_name, seen, typed, isKept) => {
  const tab = await open();
  await tab.save(`${seen}\n`);
  const results = new Map(engine.evaluate(resolve(tab.project)).map((result) => [result.key, result]));
  tab.store.setState({ results });
  const before = (await open()).text;
  tab.type(`${typed}\n`);
  const state = tab.store.getState();
  const change = tab.autosave.unsavedChange();
  expect(change && isWhollyHarmless(state, change)).toBe(isKept);
  tab.autosave.saveAtOnce((stored, unsaved) => withHarmlessEdits(state, stored, unsaved));
  expect((await open()).text).toBe(isKept ? `${typed}\n` : before);
});

test('a document of format 1 stays until its successor is written', async () => {
  const old = JSON.parse(readFileSync('e2e/fixtures/storage-1.json', 'utf8')).local['addonsmith:workspace'];
  local.write('addonsmith:workspace', old);
  local.isFull = true;
  const tab = await open();
  await tab.save(`${tab.text}a: 2\n`);
  expect([...local.items]).toEqual([['addonsmith:workspace', old]]);
  local.isFull = false;
  await tab.autosave.sync();
  expect([...local.items.keys()]).toEqual(['addonsmith:project:']);
  expect((await open()).text).toBe('metrics_server_metric_resolution: 45s\na: 2\n');

  local.write('addonsmith:workspace', old);
  expect(listProjects(local).map(({ title }) => title)).toEqual(['From an earlier version', 'My project']);
});

test('a document that cannot be read or set aside is not written over', async () => {
  local.write('addonsmith:project:', '{"format": 9}');
  const tab = await open();
  await tab.save('a: 2\n');
  expect([lasting(), tab.failure]).toEqual(['{"format": 9}', expect.stringContaining('full')]);
});
