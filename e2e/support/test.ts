import { test as base, expect } from '@playwright/test';
import { serveFolder } from '../../scripts/browser/serve.ts';
import { App } from './app.ts';

export { expect };

/** Every test runs against the production build under a sub-path, and fails on a console error or a foreign request. */
export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serveFolder('dist/app', { base: '/some/path/' });
      await use(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],

  guard: async ({ site }, use) => {
    const guard = {
      origins: [new URL(site).origin],
      expectedErrors: [],
      faults: [],
      watch(context) {
        context.on('console', (message) => message.type() === 'error' && guard.faults.push(message.text()));
        context.on('weberror', (error) => guard.faults.push(String(error.error().stack)));
        context.on('request', (request) => {
          const { origin, protocol } = new URL(request.url());
          if (protocol !== 'data:' && !guard.origins.includes(origin)) guard.faults.push(`request to ${request.url()}`);
        });
      },
    };
    await use(guard);
    expect(guard.faults.filter((fault) => !guard.expectedErrors.some((pattern) => pattern.test(fault)))).toEqual([]);
  },

  context: async ({ context, guard }, use) => {
    guard.watch(context);
    await use(context);
  },

  app: async ({ page, site }, use) => use(await new App(page).open(site)),

  /** Opens an address in a browser that shares nothing with the test's own. */
  openElsewhere: async ({ browser, guard, permissions, viewport }, use) => {
    const contexts = [];
    await use(async (url) => {
      const context = await browser.newContext({ permissions, viewport, serviceWorkers: 'block' });
      contexts.push(context);
      guard.watch(context);
      return new App(await context.newPage()).open(url);
    });
    for (const context of contexts) await context.close();
  },
});
