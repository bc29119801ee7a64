import { readFiles } from '../../src/cli/read-files.ts';
import type { Files } from '../../src/data/files.ts';
import { encodeText } from '../../src/data/text.ts';
import { zipFiles } from '../../src/interop/bundle/layout.ts';
import { PROJECT_FILE } from '../../src/project/project.ts';
import { corpusPath } from '../conformance/suite.ts';
import { type Bench, median, ms, NO_CHART } from './bench.ts';
import { keystrokeTimes, openApp, prepareField, settle } from './page.ts';

/** The charts of the measured project. The benchmark types into the first. */
const CHARTS = [
  'argoproj+argo-cd',
  'argoproj+argo-rollouts',
  'cert-manager+cert-manager',
  'coredns+coredns',
  'grafana-community+grafana',
  'kubernetes+ingress-nginx',
  'kubernetes-sigs+descheduler',
  'kubernetes-sigs+node-feature-discovery',
  'kubernetes-sigs+metrics-server',
  'kyverno+kyverno',
  'prometheus-community+kube-prometheus-stack',
  'traefik+traefik',
];
const ENVIRONMENTS = ['dev', 'staging', 'prod'];
const FIELD = 'server.priorityClassName';
const VALUE = 'typed-000';
const KEYSTROKES = 41;
/**
 * Slightly longer than the pause after which the other environments are evaluated, so that each keystroke arrives
 * during that work.
 */
const SLOW_GAP_MS = 450;

function projectFolder(charts: [name: string, files: Files][], environments: string[]): Files {
  const folder = new Map<string, Uint8Array>();
  const keys = charts.map(([name, files]) => {
    const key = name.slice(name.indexOf('+') + 1);
    for (const [path, bytes] of files) folder.set(`charts/${key}/${path}`, bytes);
    return key;
  });
  const addons = Object.fromEntries(keys.map((key) => [key, { source: `./charts/${key}`, namespace: key }]));
  const own = environments.map((name) => [
    name,
    { addons: Object.fromEntries(keys.map((key) => [key, { namespace: `${key}-${name}` }])) },
  ]);
  const spec = { format: 2, kubeVersion: '1.36', addons, ...(own.length && { environments: Object.fromEntries(own) }) };
  return folder.set(PROJECT_FILE, encodeText(JSON.stringify(spec)));
}

/** The median keystroke of a quick and of a slow typist, in the shared layer, which every environment must follow. */
async function typingIn(bench: Bench, folder: Files, environment?: string): Promise<[quick: number, slow: number]> {
  const page = await openApp(bench);
  const buffer = Buffer.from(zipFiles(folder));
  await page.locator('#pick-files').setInputFiles({ name: 'project.zip', mimeType: 'application/zip', buffer });
  // Keep the project, so that the measurement includes saving it while typing.
  await page.getByRole('button', { name: 'Keep it' }).click();
  await page.getByText('Added to your project').waitFor();
  if (environment) {
    await page.getByRole('button', { name: /^Environment: / }).click();
    await page.getByRole('menuitemradio', { name: environment }).click();
    await page.getByRole('tab', { name: 'All environments' }).click();
  }
  await prepareField(page, FIELD, VALUE);
  const typing = async (gap?: number): Promise<number> => {
    await settle(page);
    return median((await keystrokeTimes(page, VALUE, KEYSTROKES, gap)).map((times) => times.page));
  };
  const times: [number, number] = [await typing(), await typing(SLOW_GAP_MS)];
  await page.close();
  return times;
}

export async function environments(bench: Bench): Promise<void> {
  const measure = `Keystroke with ${CHARTS.length} charts in ${ENVIRONMENTS.length} environments`;
  const charts = CHARTS.flatMap((name): [string, Files][] => {
    const folder = corpusPath('charts', name);
    return folder ? [[name, readFiles(folder)]] : [];
  });
  if (charts.length < CHARTS.length) return bench.report(measure, NO_CHART);
  const alone = await typingIn(bench, projectFolder(charts.slice(0, 1), []));
  const among = await typingIn(bench, projectFolder(charts, ENVIRONMENTS), 'staging');
  const compared = (index: 0 | 1): string =>
    `${ms(among[index])}, ${(among[index] / alone[index]).toFixed(2)} times that with ${CHARTS[0]} alone (${ms(alone[index])})`;
  bench.report(measure, compared(0));
  bench.report('The same while the other environments are being evaluated', compared(1));
}
