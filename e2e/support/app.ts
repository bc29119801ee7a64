import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { loadAll } from 'js-yaml';

export const objectsIn = (text) => loadAll(text).filter(Boolean);

/** One tab of the app, driven as a user would. */
export class App {
  constructor(page) {
    this.page = page;
    this.problems = page.getByRole('region', { name: 'Problems' });
    this.notices = page.getByRole('region', { name: 'Notices' });
    this.dialog = page.getByRole('dialog');
    this.addons = page.getByRole('navigation', { name: 'Addons' }).getByRole('listitem');
    this.outline = page.getByRole('tree', { name: 'Objects' });
    this.outlineButton = page.getByRole('button', { name: /^Outline, at/ });
    /** The lines that are on screen. */
    this.preview = this.editor('manifests').locator('.view-lines');
  }

  async open(url) {
    await this.page.goto(url);
    await expect(this.problems.getByRole('status')).not.toBeEmpty();
    return this;
  }

  editor(view) {
    return this.page.locator(`[data-view=${view}] .monaco-editor`).last();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  outlineRow(start) {
    return this.outline.getByRole('treeitem', { name: new RegExp(`^${start}(,|$)`) });
  }

  tab(name) {
    return this.page.getByRole('tab', { name }).click();
  }

  async menu(button, item) {
    await this.button(button).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  /** Opens the menu of the top bar for `Project` or `Environment`, and picks an item. */
  async choose(kind, item) {
    await this.page.getByRole('button', { name: new RegExp(`^${kind}: `) }).click();
    await this.page
      .locator('[role^=menuitem]')
      .filter({ hasText: new RegExp(`^${item}`) })
      .click();
  }

  /** Types a name into the dialog that asks for one. */
  async name(text) {
    await expect(this.dialog.getByRole('textbox', { name: 'Name' })).toBeFocused();
    await this.page.keyboard.type(`${text}\n`);
    await expect(this.dialog).toBeHidden();
  }

  async addEnvironments(first, ...others) {
    await this.choose('Project', 'Add an environment…');
    await this.name(first);
    for (const name of others) {
      await this.choose('Environment', 'Add an environment…');
      await this.name(name);
    }
  }

  /** Replaces a field's text, key by key. */
  async type(name, text) {
    await this.field(name).click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.type(text);
  }

  field(name) {
    return this.page.locator(`[name=${JSON.stringify(name)}]`);
  }

  row(name) {
    return this.page.locator('.field', { has: this.field(name) });
  }

  /** Clicks into an input, deletes its text key by key, and types another. */
  async retype(input, text) {
    await input.click();
    await this.page.keyboard.press('End');
    for (const _ of await input.inputValue()) await this.page.keyboard.press('Backspace');
    await this.page.keyboard.type(text);
  }

  openFiles(files) {
    const picked = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(content),
    }));
    return this.pick('Open files…', picked);
  }

  search(text) {
    return this.page.getByRole('searchbox', { name: 'Search fields' }).fill(text);
  }

  async add(id) {
    await this.button('Add addon').click();
    await this.dialog.getByRole('button', { name: new RegExp(`^${id}`) }).click();
    await this.expectSelected(id);
  }

  async expectSelected(key) {
    await expect(this.addons.locator('[aria-current=true]')).toContainText(key);
    await expect(this.problems.getByRole('status')).not.toBeEmpty();
  }

  async pick(button, files) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button(button).click();
    await (await chooser).setFiles(files);
  }

  openFile(name, content) {
    return this.openFiles({ [name]: content });
  }

  async clipboardAfter(action) {
    await this.page.bringToFront();
    await this.page.evaluate(() => navigator.clipboard.writeText('nothing yet'));
    await action();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe('nothing yet');
    return read();
  }

  /** Monaco draws only the lines on screen, so its whole text is read by selecting and copying it. */
  editorText(view) {
    return this.clipboardAfter(async () => {
      await this.editor(view).click({ position: { x: 100, y: 16 } });
      await this.page.keyboard.press('ControlOrMeta+A');
      await this.page.keyboard.press('ControlOrMeta+C');
    });
  }

  async pasteValues(text) {
    await this.tab('Values');
    await this.editor('values').click();
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.press('ControlOrMeta+V');
    await expect(this.editor('values')).toContainText(text.trim().split('\n').at(-1).trim());
  }

  copy() {
    return this.clipboardAfter(() => this.button('Copy').click());
  }

  share() {
    return this.clipboardAfter(() => this.button('Share').click());
  }

  async downloadAfter(action) {
    const started = this.page.waitForEvent('download');
    await action();
    return readFileSync(await (await started).path());
  }

  async download() {
    const bytes = await this.downloadAfter(() => this.button('Download').click());
    const files = new Map(Object.entries(unzipSync(bytes)).map(([path, content]) => [path, strFromU8(content)]));
    const [{ resources }] = objectsIn(files.get('kustomization.yaml'));
    return { bytes, files, objects: resources.flatMap((path) => objectsIn(files.get(path))) };
  }

  /** Waits until the lasting storage holds the text. */
  saved(text) {
    return expect.poll(() => this.page.evaluate(() => Object.values(localStorage).join())).toContain(text);
  }
}
