import { equal, ok } from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import {
  CLUSTER,
  INFLATING_LINK,
  LARGEST,
  LARGEST_LINK,
  LARGEST_VALUES,
  project,
  UNCHECKABLE,
  UNOPENABLE,
  UNREADABLE_VALUES,
  UNRENDERABLE,
  UNRENDERABLE_KOPS,
  UNRENDERABLE_LINKS,
} from '../../limits/inputs.ts';
import { chartFolder, configMap, link, MB, type Upload } from '../../limits/make.ts';
import type { Report, Suite } from '../suite.ts';

const COMMAND = join(import.meta.dirname, '../../../dist/cli/addonsmith.js');
/** A timeout whose only purpose is to keep a command that hangs from blocking the run. */
const GIVE_UP_MS = 300_000;

export const suite: Suite = {
  name: 'addonsmith: both sides of each limit under a 1 GB heap',
  tools: [],
  async run(report) {
    if (!existsSync(COMMAND)) return report.skip('the suite', 'needs npm run build');
    const seconds: number[] = [];
    await Promise.all(
      [checkReading, checkRendering, checkLargest].map(async (check) => {
        const folder = mkdtempSync(join(tmpdir(), 'addonsmith-limits-'));
        await check({ report, folder, seconds }).finally(() => rmSync(folder, { recursive: true }));
      }),
    );
    seconds.sort((a, b) => a - b);
    const [median, slowest] = [seconds.length >> 1, -1].map((at) => seconds.at(at)?.toFixed(1));
    report.figure(
      `${seconds.length} refusals, three at a time; the median took ${median} s, and the slowest ${slowest} s`,
    );
  },
};

interface Lane {
  report: Report;
  /** Where the command runs. */
  folder: string;
  /** What each refusal took. */
  seconds: number[];
}

async function checkReading(lane: Lane): Promise<void> {
  const { report, folder } = lane;
  // All commands read their input with the same code, so each case uses just one of them, in rotation.
  const commands = [['render'], ['check'], ['bundle', '-o', 'kept.zip'], ['link']];
  let turn = 0;
  const refusesToRead = (name: string, refusal: string, args: string[]): Promise<void> =>
    refuses(lane, name, refusal, [...(commands[turn++ % commands.length] ?? []), ...args], [2]);
  write(folder, { name: 'kept.zip', content: 'kept' });

  for (const [name, [refusal, make]] of Object.entries(UNOPENABLE)) {
    await refusesToRead(name, refusal, [write(folder, await make())]);
  }
  for (const [name, [refusal, make]] of Object.entries(UNREADABLE_VALUES)) {
    const [builtin, values] = make();
    await refusesToRead(name, refusal, [builtin, '-f', write(folder, values)]);
  }
  for (const [name, [refusal, make]] of Object.entries(INFLATING_LINK)) await refusesToRead(name, refusal, [make()]);
  await refusesToRead('51 environments', 'limit of 50', [write(folder, project(51, 1))]);
  await refusesToRead('51 layers', 'limit of 50', [write(folder, project(1, 51))]);
  const deepJson = `a=${'['.repeat(5000)}${']'.repeat(5000)}`;
  for (const builtin of ['cluster-autoscaler', 'metrics-server']) {
    await refusesToRead(`deep JSON for ${builtin}`, 'limit of 100 levels', [builtin, '--set-json', deepJson]);
  }
  const large = write(folder, { name: 'large.txt', content: 'x'.repeat(11 * MB) });
  await refusesToRead('a large --set-file', 'limit of 10 MB', ['cluster-autoscaler', '--set-file', `a=${large}`]);
  await refusesToRead('links between folders that fork', 'limit of 10,000 folders', [forkingFolders(folder)]);
  for (const [name, [refusal, make]] of Object.entries(UNRENDERABLE_LINKS)) {
    await refuses(lane, name, refusal, ['bundle', make(), '-o', 'kept.zip'], [1, 2]);
  }
  await report.check('a refusal leaves the output file as it was', () =>
    equal(readFileSync(join(folder, 'kept.zip'), 'utf8'), 'kept'),
  );

  const [, makeRunaways] = UNRENDERABLE_LINKS['a link to many runaways'];
  await refuses(lane, 'to render after two runaways', '2 addons before it ran past', ['check', makeRunaways()]);
  const loud = link(`metrics_server_metric_resolution: "{{ 'x' * 20000000 }}"`, 8);
  for (const command of ['render', 'check']) {
    await refuses(lane, 'a link to many addons that print much', 'limit of 100 MB', [command, loud]);
  }
}

async function checkRendering(lane: Lane): Promise<void> {
  const { folder } = lane;
  for (const [name, [refusal, make]] of Object.entries(UNRENDERABLE)) {
    await refuses(lane, name, refusal, ['check', write(folder, make())]);
  }
  for (const [name, [refusal, make]] of Object.entries(UNCHECKABLE)) {
    await refuses(lane, name, refusal, ['check', write(folder, make())], [0]);
  }
  const cluster = write(folder, { name: 'cluster.yaml', content: CLUSTER });
  for (const [name, [refusal, make]] of Object.entries(UNRENDERABLE_KOPS)) {
    await refuses(lane, name, refusal, ['render', write(folder, make()), '-f', cluster]);
  }
}

async function checkLargest({ report, folder }: Lane): Promise<void> {
  const succeed = async (args: string[]): Promise<string> => {
    const { status, stdout, stderr } = await run(folder, args);
    equal(status, 0, `${args[0]}: ${stderr.slice(0, 300)}`);
    return stdout;
  };
  // A bundle is checked before it is written, so this takes the input through every stage.
  const isBundled = (name: string, args: string[], printed: string): Promise<void> =>
    report.check(`bundle takes ${name}`, async () => {
      await succeed(['bundle', ...args, '-o', 'out.zip']);
      const files = unzipSync(readFileSync(join(folder, 'out.zip')), {
        filter: (file) => file.name.startsWith('manifests/'),
      });
      ok(Object.values(files).some((bytes) => strFromU8(bytes).includes(printed)));
    });

  for (const [name, make] of Object.entries(LARGEST))
    await isBundled(name, [write(folder, await make())], 'name: last');
  await isBundled('50 environments and 50 layers', [write(folder, project(50, 50)), '--env', 'e49'], 'name: layer-49');
  await isBundled('values of 9.9 MB', ['metrics-server', '-f', write(folder, LARGEST_VALUES())], 'replicas: 7');
  await report.check('link and render take a link of 1.9 MB', async () => {
    const shared = await succeed(['link', LARGEST_LINK()]);
    ok((await succeed(['render', shared])).includes('replicas: 7'));
  });
}

function refuses(
  { report, folder, seconds }: Lane,
  name: string,
  refusal: string,
  args: string[],
  statuses = [1],
): Promise<void> {
  return report.check(`${args[0]} refuses ${name}`, async () => {
    const start = performance.now();
    const { status, stdout, stderr } = await run(folder, args);
    seconds.push((performance.now() - start) / 1000);
    const said = `${stderr}${stdout}`;
    ok(statuses.includes(status) && said.includes(refusal), `status ${status}: ${said.slice(0, 300)}`);
    ok(!/Addonsmith itself|^\s+at \S+ \(/m.test(said), said.slice(0, 300));
  });
}

/** The status is -1 when a signal ended the command, as running out of memory does. */
function run(cwd: string, args: string[]): Promise<{ status: number; stdout: string; stderr: string }> {
  const options = { cwd, maxBuffer: Number.POSITIVE_INFINITY, timeout: GIVE_UP_MS };
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      ['--max-old-space-size=1024', COMMAND, ...args],
      options,
      (_error, stdout, stderr) => resolve({ status: child.exitCode ?? -1, stdout, stderr }),
    );
  });
}

function write(folder: string, { name, content }: Upload): string {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

/** A chart with a loop of symbolic links, and with a few folders that lead to a million paths. */
function forkingFolders(folder: string): string {
  for (const [path, content] of Object.entries(chartFolder(configMap('a')))) {
    write(folder, { name: `forking/${path}`, content });
  }
  for (let level = 0; level < 20; level++) {
    const here = join(folder, 'forking', `level-${level}`);
    mkdirSync(here);
    symlinkSync('..', join(here, 'loop'));
    for (const side of ['left', 'right']) symlinkSync(`../level-${level + 1}`, join(here, side));
  }
  return 'forking';
}
