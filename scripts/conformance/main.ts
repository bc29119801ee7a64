/** Usage: npm run conformance [-- SUITE...]. Runs `suites/*.ts`, or those whose file name starts with a given word. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasTool, type Report, SKIPS_FAIL, type Suite } from './suite.ts';

const SERVER_TOOLS = ['etcd', 'kube-apiserver', 'kubectl', 'openssl', 'curl'];

async function loadSuites(words: string[]): Promise<Suite[]> {
  const folder = join(import.meta.dirname, 'suites');
  const files = readdirSync(folder).filter((file) => !words.length || words.some((word) => file.startsWith(word)));
  if (!files.length) throw new Error(`no suite starts with ${words.join(' or ')}`);
  return Promise.all(files.sort().map(async (file) => (await import(join(folder, file))).suite as Suite));
}

interface Tally {
  passed: number;
  unjudged: number;
  /** A line for each failure and each skip, to repeat at the end of a long log. */
  failed: string[];
  skipped: string[];
}

async function runSuite(suite: Suite): Promise<Tally> {
  const tally: Tally = { passed: 0, unjudged: 0, failed: [], skipped: [] };
  const fail = (name: string, error: unknown): void => {
    tally.failed.push(`${suite.name}: ${name}`);
    console.log(`  FAILED ${name}: ${error instanceof Error ? error.message : error}`);
  };
  const report: Report = {
    check: async (name, run) => {
      try {
        await run();
        tally.passed++;
      } catch (error) {
        fail(name, error);
      }
    },
    skip: (name, reason) => {
      if (SKIPS_FAIL) return fail(name, `it would be skipped: ${reason}`);
      tally.skipped.push(`${suite.name}: ${name} (${reason})`);
      console.log(`  skipped ${name}: ${reason}`);
    },
    unjudged: (name, reason) => {
      tally.unjudged++;
      console.log(`  no answer for ${name}: ${reason}`);
    },
    figure: (text) => console.log(`  ${text}`),
  };
  console.log(suite.name);
  const start = Date.now();
  const missing = [...suite.tools, ...(suite.needsServer ? SERVER_TOOLS : [])].filter((tool) => !hasTool(tool));
  try {
    if (missing.length) report.skip('the suite', `not on PATH: ${missing.join(', ')}`);
    else await suite.run(report);
  } catch (error) {
    fail('the suite', error);
  }
  console.log(`  (${describe(tally)}, in ${Math.round((Date.now() - start) / 1000)} s)`);
  return tally;
}

function describe({ passed, failed, skipped, unjudged }: Tally): string {
  const counts = `${passed} passed, ${failed.length} failed, ${skipped.length} skipped`;
  return unjudged ? `${counts}, ${unjudged} without an answer from the real tool` : counts;
}

const words = process.argv.slice(2);
const suites = await loadSuites(words);

// Only a server that this script started may be sent anything, whatever KUBECONFIG names.
if (suites.some((suite) => suite.needsServer) && !process.env.ADDONSMITH_APISERVER && SERVER_TOOLS.every(hasTool)) {
  const command = [process.execPath, ...process.execArgv, import.meta.filename, ...words];
  const env = { ...process.env, ADDONSMITH_APISERVER: '1' };
  process.exit(
    spawnSync(join(import.meta.dirname, '../with-apiserver'), command, { stdio: 'inherit', env }).status ?? 1,
  );
}

const total: Tally = { passed: 0, unjudged: 0, failed: [], skipped: [] };
for (const suite of suites) {
  const { passed, unjudged, failed, skipped } = await runSuite(suite);
  total.passed += passed;
  total.unjudged += unjudged;
  total.failed.push(...failed);
  total.skipped.push(...skipped);
}
for (const line of total.skipped) console.log(`SKIPPED ${line}`);
for (const line of total.failed) console.log(`FAILED ${line}`);
console.log(`conformance: ${describe(total)}`);
process.exitCode = total.failed.length ? 1 : 0;
