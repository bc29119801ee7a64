import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isolatedEnvironment } from '../charts/publish.ts';
import { corpusPath, hasTool } from '../conformance/suite.ts';
import { type Bench, median, ms, NO_CHART, timed } from './bench.ts';
import { chartName, helmfileOf, KUBE_VERSION, PROJECT_CHARTS, PROJECT_ENVIRONMENTS, projectFolder } from './project.ts';

const SMALL_CHART = 'kubernetes-sigs+metrics-server';
const LARGE_CHARTS = ['argoproj+argo-cd', 'kyverno+kyverno', 'prometheus-community+kube-prometheus-stack'];
const ADDONSMITH = [process.execPath, resolve('dist/cli/addonsmith.js')];

/** A command line, with what it adds to an environment that is otherwise empty. */
interface Command {
  words: string[];
  env?: Record<string, string>;
}

/**
 * The median time of each command from its start to its end, with the output read from a pipe. They take turns, so that a
 * change in the machine's load affects all alike. A first round is not counted: it fills the code cache and the disk's.
 */
function timesOf<Commands extends Record<string, Command>>(
  commands: Commands,
  runs: number,
): Record<keyof Commands, number> {
  const home = mkdtempSync(join(tmpdir(), 'addonsmith-'));
  const run = ({ words: [program = '', ...args], env }: Command): void => {
    const options = { env: { ...isolatedEnvironment(home), ...env }, maxBuffer: 2 ** 28 };
    const { status, stderr } = spawnSync(program, args, options);
    if (status !== 0) throw new Error(`${[program, ...args].join(' ')} ends with status ${status}: ${stderr}`);
  };
  try {
    const entries = Object.entries<Command>(commands);
    const round = (): number[] => entries.map(([, command]) => timed(() => run(command)));
    const rounds = Array.from({ length: runs + 1 }, round).slice(1);
    const medians = entries.map(([name], index) => [name, median(rounds.map((times) => times[index] ?? Number.NaN))]);
    return Object.fromEntries(medians);
  } finally {
    rmSync(home, { recursive: true });
  }
}

function ratio(time: number, other: number): string {
  return `${(time / other).toFixed(1)} times`;
}

export function command({ report }: Pick<Bench, 'report'>): void {
  for (const chart of [SMALL_CHART, ...LARGE_CHARTS]) {
    const title = `The command on ${chartName(chart)}`;
    const folder = corpusPath('charts', chart);
    if (!folder || !hasTool('helm')) {
      report(title, NO_CHART);
      continue;
    }
    const source = [folder, '--kube-version', `${KUBE_VERSION}.0`];
    const render = [...ADDONSMITH, 'render', ...source, '--release', 'rel'];
    const uncached = { words: render, env: { NODE_DISABLE_COMPILE_CACHE: '1' } };
    const { node, helm, ...own } = timesOf(
      {
        node: { words: [process.execPath, '--eval', ''] },
        helm: { words: ['helm', 'template', 'rel', ...source] },
        render: { words: render },
        ...(chart === SMALL_CHART && { 'render without the code cache': uncached }),
        check: { words: [...ADDONSMITH, 'check', ...source, '--release', 'rel'] },
      },
      chart === SMALL_CHART ? 11 : 3,
    );
    report(title, `bare Node ${ms(node)}, helm template ${ms(helm)}`);
    for (const [name, time] of Object.entries(own)) {
      report(`  ${name}`, `${ms(time)}, ${ratio(time, node)} Node's time, ${ratio(time, helm)} Helm's`);
    }
  }
}

export function project({ report }: Pick<Bench, 'report'>): void {
  const title = `check of ${PROJECT_CHARTS.length} charts in ${PROJECT_ENVIRONMENTS.length} environments`;
  const files = projectFolder(PROJECT_CHARTS, PROJECT_ENVIRONMENTS);
  if (!files || !hasTool('helm') || !hasTool('helmfile')) {
    report(title, `${NO_CHART}, and helmfile`);
    return;
  }
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-'));
  try {
    for (const [path, bytes] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    const releases = join(folder, 'helmfile.yaml');
    writeFileSync(releases, helmfileOf(PROJECT_CHARTS, PROJECT_ENVIRONMENTS));
    const { check, helmfile } = timesOf(
      {
        check: { words: [...ADDONSMITH, 'check', folder, '--offline'] },
        helmfile: {
          words: ['helmfile', '--file', releases, 'template', '--skip-deps'],
          env: { HELMFILE_UPGRADE_NOTICE_DISABLED: 'true' },
        },
      },
      3,
    );
    report(title, `${ms(check)}, ${ratio(helmfile, check)} as fast as helmfile template (${ms(helmfile)})`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
