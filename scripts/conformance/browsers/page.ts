import assert from 'node:assert/strict';
import { By, Key, type WebDriver, type WebElement } from 'selenium-webdriver';
import { eventually } from './eventually.ts';

export const PROBLEMS = '[aria-label=Problems]';
export const NOTICES = '[aria-label=Notices]';
export const PREVIEW = '[data-view=manifests] .view-lines';

export const field = (name: string): string => `[name=${JSON.stringify(name)}]`;

/** The app in a browser, driven with real clicks and keys. Each method waits for what it needs. */
export class Page {
  constructor(readonly driver: WebDriver) {}

  async open(url: string): Promise<void> {
    // A change of the fragment alone would not load the page anew.
    await this.driver.get('about:blank');
    await this.driver.get(url);
    await this.shows(`${PROBLEMS} [role=status]`, /\w/);
  }

  find(selector: string): Promise<WebElement> {
    return eventually(() => this.driver.findElement(By.css(selector)));
  }

  /** Monaco draws spaces as no-break spaces, so all white space is compared as one space. */
  shows(selector: string, pattern: RegExp): Promise<void> {
    return eventually(async () => {
      const script = 'return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent).join(" ")';
      assert.match((await this.driver.executeScript<string>(script, selector)).replace(/\s+/g, ' '), pattern);
    });
  }

  lacks(selector: string): Promise<void> {
    return eventually(async () => assert.equal((await this.driver.findElements(By.css(selector))).length, 0, selector));
  }

  holds(name: string, value: string): Promise<void> {
    return eventually(async () =>
      assert.equal(await this.driver.findElement(By.css(field(name))).getProperty('value'), value),
    );
  }

  click(selector: string): Promise<void> {
    return eventually(() => this.driver.findElement(By.css(selector)).click());
  }

  /** Clicks the button, tab or menu item whose text or label starts with `name`. */
  press(name: string): Promise<void> {
    const isNamed = `starts-with(normalize-space(), "${name}") or starts-with(@aria-label, "${name}")`;
    const path = `//*[self::button or starts-with(@role, "menuitem")][${isNamed}]`;
    return eventually(() => this.driver.findElement(By.xpath(path)).click());
  }

  keys(text: string): Promise<void> {
    return this.driver.actions().sendKeys(text).perform();
  }

  shortcut(letter: string): Promise<void> {
    return this.driver.actions().keyDown(Key.CONTROL).sendKeys(letter).keyUp(Key.CONTROL).perform();
  }

  /** Replaces a field's text, key by key. */
  async type(name: string, text: string): Promise<void> {
    await this.click(field(name));
    await this.shortcut('a');
    await this.keys(text);
  }

  /** A page may not read the clipboard unasked, so it is pasted into a text area. */
  async clipboard(): Promise<string> {
    const area = await this.driver.executeScript<WebElement>(`
      const area = document.body.appendChild(document.createElement('textarea'));
      area.style = 'position: fixed; top: 0';
      area.focus();
      return area;`);
    try {
      await this.shortcut('v');
      return await eventually(async () => (await area.getProperty('value')) || assert.fail('nothing was pasted'));
    } finally {
      await this.driver.executeScript('arguments[0].remove()', area);
    }
  }

  /** WebDriver has no downloads, so the file is taken from the link that the app would have the browser follow. */
  async downloadAfter(action: () => Promise<void>): Promise<Uint8Array> {
    await this.driver.executeScript(`
      const { createObjectURL } = URL;
      const blobs = new Map();
      window.saved = undefined;
      URL.createObjectURL = (blob) => {
        const url = createObjectURL(blob);
        blobs.set(url, blob);
        return url;
      };
      HTMLAnchorElement.prototype.click = async function () {
        window.saved = [...new Uint8Array(await blobs.get(this.href).arrayBuffer())];
      };`);
    await action();
    return Uint8Array.from(
      await eventually(
        async () => (await this.driver.executeScript<number[] | null>('return saved')) ?? assert.fail('no download'),
      ),
    );
  }
}
