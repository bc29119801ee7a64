/** Makes sure that the tests have a browser, or says what to do. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from './find.ts';

const DOWNLOAD_TIMEOUT_MS = 300_000;

function run(command: string, timeout?: number): void {
  spawnSync(command, {
    shell: true,
    stdio: 'inherit',
    timeout,
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

if (!findBrowser()) {
  console.log('No Chromium or Chrome was found. Downloading the Chromium of Playwright…');
  run('playwright install chromium --no-shell', DOWNLOAD_TIMEOUT_MS);
}
if (!findBrowser() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  console.log('The download failed. Installing the Debian package chromium with apt-get…');
  run('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium');
}

const browser = findBrowser();
if (!browser || !existsSync(browser)) {
  console.error(
    browser
      ? `CHROME_PATH names ${browser}, which does not exist. Correct it, or unset it.`
      : 'The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt-get install chromium), ' +
          'put it on PATH or set CHROME_PATH to its executable, and run npm test again.',
  );
  process.exitCode = 1;
}
