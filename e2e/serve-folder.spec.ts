/** `addonsmith serve DIR`, with real files that an editor changes too. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { App } from './support/app.ts';
import { CHART, writeFolder } from './support/samples.ts';
import { test as base, expect } from './support/test.ts';

const SPEC = `# Our addons
format: 2
kubeVersion: '1.34'   # as in prod
addons:
  greeter:
    source: ./chart
    values: [values.yaml]
`;
const VALUES = '# What we say.\r\ngreeting:   hi   # short\r\n\r\nretired: "never"\r\n';
const PROJECT = {
  'addonsmith.yaml': SPEC,
  'values.yaml': VALUES,
  ...Object.fromEntries(Object.entries(CHART).map(([path, text]) => [`chart/${path}`, text])),
  'chart/values.yaml': `${CHART['values.yaml']}password: ""\n`,
};

const test = base.extend({
  /** Serves a folder with these files, and opens the address that the command prints. */
  serve: async ({ page, guard }, use, testInfo) => {
    const folder = testInfo.outputPath('clusters');
    const servers = [];
    await use(async (files) => {
      mkdirSync(folder, { recursive: true });
      writeFolder(folder, files);
      const server = spawn(process.execPath, ['dist/cli/addonsmith.js', 'serve', folder, '--port', '0']);
      servers.push(server);
      const url = String(await once(server.stdout, 'data')).trim();
      guard.origins.push(new URL(url).origin);
      const textOf = (path) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path), 'utf8') : undefined);
      return {
        app: await new App(page).open(url),
        banner: page.getByRole('complementary', { name: 'Project folder' }),
        url,
        folder,
        textOf,
        edit: (changes) => writeFolder(folder, changes),
        expectFile: (path) => expect.poll(() => textOf(path)),
      };
    });
    await page.close();
    for (const server of servers) server.kill();
  },
});

async function retype(app, name, text) {
  await app.field(name).click();
  await app.page.keyboard.press('ControlOrMeta+A');
  await app.page.keyboard.type(text);
}

/** Makes the changes at one moment, as far as the page can tell. */
async function atOnce(page, changes) {
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/api/folder/*', (route) => released.then(() => route.continue()));
  await changes();
  release();
}

test('an edit changes only its own bytes, and a credential goes to the file that git ignores', async ({ serve }) => {
  const { app, folder, textOf, expectFile } = await serve(PROJECT);
  await retype(app, 'greeting', 'howdy');
  await expectFile('values.yaml').toBe(VALUES.replace('hi ', 'howdy '));
  expect(textOf('addonsmith.yaml')).toBe(SPEC);
  expect(readdirSync(folder).sort()).toEqual(['addonsmith.yaml', 'chart', 'values.yaml']);

  await app.page.getByRole('combobox', { name: 'Kubernetes version' }).selectOption('1.33');
  await expectFile('addonsmith.yaml').toBe(SPEC.replace('1.34', '1.33'));

  await retype(app, 'password', 'hunter2');
  await expectFile('addonsmith.secrets.yaml').toContain('hunter2');
  expect(textOf('.gitignore')).toContain('addonsmith.secrets.yaml');
  expect(textOf('values.yaml') + textOf('addonsmith.yaml')).not.toContain('hunter');
  await app.page.evaluate(() => sessionStorage.clear());
  await app.page.reload();
  await expect(app.field('password')).toHaveValue('hunter2');
});

test('outside changes show, and a broken project file holds up saving until it is mended', async ({ serve }) => {
  const { app, edit, textOf, expectFile } = await serve(PROJECT);
  edit({ 'values.yaml': 'greeting: pulled\n' });
  await expect(app.field('greeting')).toHaveValue('pulled');
  edit({ 'chart/templates/config.yaml': `${CHART['templates/config.yaml']}  added: upstream\n` });
  await expect(app.preview).toContainText('upstream');

  const conflicted = `<<<<<<< HEAD\n${SPEC}`;
  edit({ 'addonsmith.yaml': conflicted });
  await expect(app.notices).toContainText('addonsmith.yaml:');
  await retype(app, 'retired', 'soon');
  await expect(app.preview).toContainText('soon');
  expect([textOf('addonsmith.yaml'), textOf('values.yaml')]).toEqual([conflicted, 'greeting: pulled\n']);
  edit({ 'addonsmith.yaml': SPEC });
  await expectFile('values.yaml').toBe('greeting: pulled\nretired: soon\n');
  await expect(app.notices).not.toContainText('not being saved');
});

for (const [answer, winner] of [
  ['Keep mine', 'mine'],
  ['Take theirs', 'theirs'],
]) {
  test(`a clash is put to the user: ${answer}`, async ({ serve }) => {
    const { app, banner, edit, textOf, expectFile } = await serve(PROJECT);
    const theirs = VALUES.replace('hi ', 'theirs ').replace('never', 'later');
    await atOnce(app.page, async () => {
      await retype(app, 'greeting', 'mine');
      edit({ 'values.yaml': theirs });
    });
    await expect(banner).toContainText('greeting is "mine" here, and "theirs" in the folder');
    await expect(app.field('greeting')).toBeFocused();
    expect(textOf('values.yaml')).toBe(theirs);
    await app.button(answer).click();
    await expect(app.field('retired')).toHaveValue('later');
    await expect(app.field('greeting')).toHaveValue(winner);
    await expectFile('values.yaml').toBe(theirs.replace('theirs', winner));
  });
}

test('a folder without a project is offered one, and undo takes away the files that it made', async ({ serve }) => {
  const { app, banner, folder, expectFile } = await serve({ 'README.md': 'Our clusters' });
  await expect(banner).toContainText('clusters has no project yet');
  expect(readdirSync(folder)).toEqual(['README.md']);
  await app.button('Start a project there').click();
  await expectFile('addonsmith.yaml').toContain('format: 2');
  await app.add('netchecker');
  await expectFile('addonsmith.yaml').toContain('values/netchecker/values.yaml');
  await app.button('Undo').click();
  await expect.poll(() => existsSync(join(folder, 'values'))).toBe(false);

  rmSync(join(folder, 'addonsmith.yaml'));
  await expect(app.notices).toContainText('no longer in the folder');
});

test('a page of another site cannot reach the folder, even with the token', async ({ serve, site, browser }) => {
  const { url, textOf } = await serve(PROJECT);
  const foreign = await browser.newPage();
  await foreign.goto(`${site}icon.svg`);
  const outcome = await foreign.evaluate((address) => {
    const headers = { 'x-addonsmith-token': new URL(address).searchParams.get('folder') };
    const answer = fetch(new URL('api/folder/read', address), { method: 'POST', headers, body: '{}' });
    return answer.then(({ status }) => status).catch(() => 'blocked');
  }, url);
  await foreign.close();
  expect(outcome).toBe('blocked');
  expect(textOf('values.yaml')).toBe(VALUES);
});

test('Changes compares with a git revision, whose chart may be another', async ({ serve, page, guard }) => {
  const { app, folder, edit } = await serve(PROJECT);
  for (const command of ['init', 'add .', 'commit -m first']) {
    const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.com'];
    execFileSync('git', ['-C', folder, ...identity, ...command.split(' ')], { stdio: 'pipe' });
  }
  edit({ 'chart/templates/more.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: more}\n' });
  await expect(app.preview).toContainText('name: more');
  await retype(app, 'greeting', 'howdy');
  await app.tab('Changes');
  const baseline = page.getByRole('combobox', { name: 'Compared with' });

  guard.expectedErrors.push(/422/);
  await baseline.selectOption('a git revision…');
  await app.name('nowhere');
  await expect(app.notices).toContainText('git knows no revision nowhere');

  await baseline.selectOption('a git revision…');
  await app.name('');
  await expect(baseline.locator(':checked')).toHaveText('the revision HEAD');
  await expect(page.locator('[data-view=changes]')).toContainText(/1 updated\s*1 created.*hi → howdy/s);
});
