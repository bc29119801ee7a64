import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { type OutgoingHttpHeaders, request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
import { FOLDER_PARAMETER, ROUTES, TOKEN_HEADER } from '../../engine/helper-protocol.ts';
import { root, run, write } from '../testing.ts';

const specWith = (path: string): string =>
  `format: 2\nkubeVersion: "1.34"\naddons:\n  a:\n    source: netchecker\n    values: [${JSON.stringify(path)}]\n`;
write('app/index.html', '<title>App</title>');
const vanishing = write('app/vanishing.js', '');
const folder = dirname(write('project/addonsmith.yaml', specWith('values.yaml')));
const values = write('project/values.yaml', 'a: 1\n');
write('project/.env', 'PRIVATE=1');
write('project/.git/config', '[core]');
const outside = write('outside/file.yaml', 'outside: 1\n');
symlinkSync(outside, join(folder, 'link.yaml'));
symlinkSync(dirname(outside), join(folder, 'linked'));
symlinkSync(join(root, 'outside/absent.yaml'), join(folder, 'broken.yaml'));
symlinkSync(join(folder, '.git/config'), join(folder, 'config.yaml'));

let url: URL;
beforeAll(async () => {
  url = new URL((await run(['serve', folder, '--port', '0'])).out);
});

function send(path: string, headers: OutgoingHttpHeaders, body?: string) {
  const options = {
    host: url.hostname,
    port: url.port,
    path,
    method: body === undefined ? 'GET' : 'POST',
    headers,
    agent: false,
  };
  return new Promise<{ status?: number; body: string; token: unknown }>((resolve, reject) => {
    request(options, async (response) =>
      resolve({
        status: response.statusCode,
        token: response.headers[TOKEN_HEADER],
        body: await text(response).catch(() => ''),
      }),
    )
      .on('error', reject)
      .end(body);
  });
}
const ownHeaders = () => ({ origin: url.origin, [TOKEN_HEADER]: url.searchParams.get(FOLDER_PARAMETER) ?? '' });
const post = (route: string, data: unknown) => send(`/${route}`, ownHeaders(), JSON.stringify(data));
const read = async () => JSON.parse((await post(ROUTES.readFolder, {})).body);

async function writeFiles(files: Record<string, string | null>, version?: string) {
  const encoded = Object.entries(files).map(([path, content]) => [path, content && btoa(content)]);
  const answer = await post(ROUTES.writeFolder, {
    version: version ?? (await read()).version,
    files: encoded,
    replaceable: [],
  });
  return { status: answer.status, ...JSON.parse(answer.body) };
}

describe("only the app's own page may ask", () => {
  test.each([
    ['no token', () => ({ origin: url.origin })],
    ['a wrong token', () => ({ ...ownHeaders(), [TOKEN_HEADER]: 'x'.repeat(32) })],
    ['no origin', () => ({ [TOKEN_HEADER]: ownHeaders()[TOKEN_HEADER] })],
    ['a foreign page', () => ({ ...ownHeaders(), origin: 'https://example.com' })],
    ['a page on another port', () => ({ ...ownHeaders(), origin: 'http://127.0.0.1:1' })],
    ['a foreign name for this machine', () => ({ ...ownHeaders(), host: 'example.com', origin: 'http://example.com' })],
  ])('%s', async (_name, headers) => {
    for (const route of [ROUTES.readFolder, ROUTES.writeFolder]) {
      expect((await send(`/${route}`, headers(), '{}')).status).toBe(403);
    }
  });

  test('the token that the page can ask for does not open the folder', async () => {
    expect((await send(`/${ROUTES.token}`, { origin: 'https://example.com' }, '')).token).toBeUndefined();
    const { token } = await send(`/${ROUTES.token}`, { origin: url.origin }, '');
    expect(token).toEqual(expect.any(String));
    expect(
      (await send(`/${ROUTES.readFolder}`, { origin: url.origin, [TOKEN_HEADER]: String(token) }, '{}')).status,
    ).toBe(403);
  });
});

describe("only the project's files", () => {
  test('are read', async () => {
    const { files, version } = await read();
    expect(files.map(([path]: string[]) => path)).toEqual(['addonsmith.yaml', 'values.yaml']);
    expect((await post(ROUTES.readFolder, { version })).status).toBe(204);
    expect((await send('/values.yaml', {})).status).toBe(404);
  });

  const FOREIGN = [
    '../outside/file.yaml',
    outside,
    'link.yaml',
    'linked/new.yaml',
    'broken.yaml',
    '.git/config',
    'config.yaml',
  ];
  test.each(FOREIGN)('%s is not written, even where the project file names it', async (path) => {
    expect((await writeFiles({ 'addonsmith.yaml': specWith(path), [path]: 'x: 1' })).status).toBe(422);
    expect((await writeFiles({ 'addonsmith.yaml': specWith(path) })).status).toBe(422);
    expect(readdirSync(dirname(outside))).toEqual(['file.yaml']);
    expect(readFileSync(outside, 'utf8')).toBe('outside: 1\n');
    expect(readFileSync(join(folder, 'addonsmith.yaml'), 'utf8')).toBe(specWith('values.yaml'));
  });

  test.each([['x'], [null]])('a file that the project does not name is not set to %j', async (content) => {
    expect(await writeFiles({ '.env': content })).toMatchObject({
      status: 422,
      message: expect.stringContaining('.env'),
    });
    expect(readFileSync(join(folder, '.env'), 'utf8')).toBe('PRIVATE=1');
  });
});

test('nothing is written over a change that the page has not seen', async () => {
  const { version } = await read();
  write('project/values.yaml', 'a: 22\n');
  expect(await writeFiles({ 'values.yaml': 'a: 3\n', '.gitignore': 'x' }, version)).toMatchObject({ kind: 'outdated' });
  expect(readFileSync(values, 'utf8')).toBe('a: 22\n');
  expect(existsSync(join(folder, '.gitignore'))).toBe(false);
  write('project/other.yaml', 'mine: 1\n');
  expect(await writeFiles({ 'addonsmith.yaml': specWith('other.yaml'), 'other.yaml': 'b: 1' })).toMatchObject({
    kind: 'occupied',
  });
});

test('a write gives the version that a read then has, and keeps the secrets file private', async () => {
  const { version } = await writeFiles({ 'values.yaml': 'a: 4\n', 'addonsmith.secrets.yaml': '# None\n' });
  expect((await read()).version).toBe(version);
  expect(readFileSync(values, 'utf8')).toBe('a: 4\n');
  expect(statSync(join(folder, 'addonsmith.secrets.yaml')).mode & 0o777).toBe(0o600);
});

test('no request ends the server', async () => {
  for (const range of ['bytes=500-100', 'bytes=5-2', 'bytes=-5', 'nonsense']) {
    expect(await send('/', { range })).toMatchObject({ status: 200, body: '<title>App</title>' });
  }
  for (const path of ['/%', '/%00', '//', '*']) expect((await send(path, {})).status).toBeLessThan(500);
  for (const body of ['', '{', '[]', 'null', '{"version": 1}']) {
    expect((await send(`/${ROUTES.writeFolder}`, ownHeaders(), body)).status).toBe(422);
  }
  rmSync(vanishing);
  await send('/vanishing.js', {}).catch(() => undefined);
  expect((await send('/', {})).status).toBe(200);
});

test('a folder without a project is offered one, and a broken project is refused', async () => {
  const empty = dirname(write('empty/README.md', 'Our clusters'));
  expect(await run(['serve', empty, '--port', '0'])).toMatchObject({
    status: 0,
    out: expect.stringContaining('?folder='),
  });
  expect(readdirSync(empty)).toEqual(['README.md']);
  write('empty/addonsmith.yaml', specWith('absent.yaml'));
  expect(await run(['serve', empty, '--port', '0'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('absent.yaml'),
  });
});
