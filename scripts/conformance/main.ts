/** Usage: npm run conformance [-- SUITE...]. Runs `suites/*.ts`, or those whose file name starts with a given word. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasTool, type Report, type Suite } from './suite.ts';

const SERVER_TOOLS = ['etcd', 'kube-apiserver', 'kubectl', 'openssl', 'curl'];

async function loadSuites(words: string[]): Promise<Suite[]> {
  const folder = join(import.meta.dirname, 'suites');
  const files = readdirSync(folder).filter((file) => !words.length || words.some((word) => file.startsWith(word)));
  if (!files.length) throw new Error(`no suite starts with ${words.join(' or ')}`);
  return Promise.all(files.sort().map(async (file) => (await import(join(folder, file))).suite as Suite));
}

async function runSuite(suite: Suite): Promise<{ passed: number; failed: number; skipped: number }> {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  const fail = (name: string, error: unknown): void => {
    counts.failed++;
    console.log(`  FAILED ${name}: ${error instanceof Error ? error.message : error}`);
  };
  const report: Report = {
    check: async (name, run) => {
      try {
        await run();
        counts.passed++;
      } catch (error) {
        fail(name, error);
      }
    },
    skip: (name, reason) => {
      counts.skipped++;
      console.log(`  skipped ${name}: ${reason}`);
    },
    figure: (text) => console.log(`  ${text}`),
  };
  console.log(suite.name);
  const missing = [...suite.tools, ...(suite.needsServer ? SERVER_TOOLS : [])].filter((tool) => !hasTool(tool));
  try {
    if (missing.length) report.skip('the suite', `not on PATH: ${missing.join(', ')}`);
    else await suite.run(report);
  } catch (error) {
    fail('the suite', error);
  }
  console.log(`  (passed ${counts.passed}, failed ${counts.failed}, skipped ${counts.skipped})`);
  return counts;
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

const total = { passed: 0, failed: 0, skipped: 0 };
for (const suite of suites) {
  const counts = await runSuite(suite);
  for (const outcome of ['passed', 'failed', 'skipped'] as const) total[outcome] += counts[outcome];
}
console.log(`conformance: ${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
process.exitCode = total.failed ? 1 : 0;
