/** Usage: npm run bench [-- MEASURE...]. Measures the built command and app, beside the real tools in the same run. */
import { cpus } from 'node:os';
import { chromium } from '@playwright/test';
import { findBrowser } from '../browser/find.ts';
import { serveFolder } from '../browser/serve.ts';
import { changes } from './changes.ts';
import { command, project } from './command.ts';
import { environments } from './environments.ts';
import { fetching } from './fetching.ts';
import { importing } from './importing.ts';
import { form, startup } from './responsiveness.ts';
import { returning } from './returning.ts';
import { scaling } from './scaling.ts';
import { secrets } from './secrets.ts';
import { builtins, charts, memory, opening } from './typing.ts';
import { values } from './values.ts';

const MEASURES = Object.entries({
  command,
  project,
  startup,
  returning,
  builtins,
  opening,
  charts,
  values,
  environments,
  form,
  memory,
  scaling,
  secrets,
  fetching,
  importing,
  changes,
});
/** These headers make the page cross-origin isolated, without which it may not measure its memory. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

const words = process.argv.slice(2);
const chosen = MEASURES.filter(([name]) => !words.length || words.includes(name));
if (chosen.length < new Set(words).size) {
  throw new Error(`the measures are ${MEASURES.map(([name]) => name).join(', ')}`);
}

const server = await serveFolder('dist/app', { headers: ISOLATION });
const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ['--enable-blink-features=ForceEagerMeasureMemory'],
});
console.log(`${cpus().length} × ${cpus()[0]?.model}, Chromium ${browser.version()}, Node ${process.versions.node}`);
try {
  for (const [name, measure] of chosen) {
    console.log(`\n[${name}]`);
    try {
      await measure({ browser, url: server.url, report: (title, result) => console.log(`${title}: ${result}`) });
    } catch (error) {
      // The other measures are still worth having.
      console.error(error);
      process.exitCode = 1;
    }
    for (const context of browser.contexts()) await context.close();
  }
  console.log(`\nThe run took ${Math.round(process.uptime())} s.`);
} finally {
  await browser.close();
  server.close();
}
