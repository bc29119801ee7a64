import { readFiles } from '../../src/cli/read-files.ts';
import { type Bench, chartWithHelmTime, median, megabytes, ms, NO_CHART } from './bench.ts';
import {
  addBuiltin,
  type KeystrokeTimes,
  keystrokeTimes,
  memoryOf,
  type OpeningTimes,
  openApp,
  openChart,
  prepareField,
  settle,
} from './page.ts';

const KEYSTROKES = 41;
const OPENINGS = 3;
const EDITS = 300;
const VALUE = 'typed-000';
const OTHER_VALUE = 'other-000';
/** A value that nearly every template of a chart prints, so that an edit to it can reuse very little. */
const READ_EVERYWHERE = 'nameOverride';

const BUILTIN_FIELDS = [
  ['metrics-server', 'metrics_server_image_repo'],
  ['cluster-autoscaler', 'awsRegion'],
  ['dnsmasq-autoscaler', 'dnsmasqautoscaler_image_repo'],
  ['netchecker', 'netcheck_namespace'],
  ['kops-controller', 'spec.configBase'],
] as const;

const KYVERNO = ['kyverno+kyverno', 'admissionController.priorityClassName'] as const;
const LARGE_CHART_FIELDS = [
  ['prometheus-community+kube-prometheus-stack', 'prometheusOperator.priorityClassName'],
  ['argoproj+argo-cd', 'server.priorityClassName'],
  KYVERNO,
] as const;

function against(time: number, helmTime: number | undefined): string {
  return helmTime ? `${ms(time)}, ${(helmTime / time).toFixed(1)} times as fast as Helm (${ms(helmTime)})` : ms(time);
}

function typingAgainst(times: KeystrokeTimes[], helmTime: number | undefined): string {
  const painted = ms(median(times.map(({ frame }) => frame)));
  return `${against(median(times.map(({ page }) => page)), helmTime)}; painted after ${painted}`;
}

export async function builtins(bench: Bench): Promise<void> {
  const helmTime = chartWithHelmTime('kubernetes-sigs+metrics-server')?.helmTime;
  for (const [id, field] of BUILTIN_FIELDS) {
    const page = await openApp(bench);
    // A first visit starts with the first built-in.
    if (id !== BUILTIN_FIELDS[0][0]) await addBuiltin(page, id);
    await prepareField(page, field, VALUE);
    bench.report(`Keystroke to preview, ${id}`, typingAgainst(await keystrokeTimes(page, VALUE, KEYSTROKES), helmTime));
    await page.close();
  }
}

export async function charts(bench: Bench): Promise<void> {
  for (const [name, field] of LARGE_CHART_FIELDS) {
    const chart = chartWithHelmTime(name);
    if (!chart) {
      bench.report(name, NO_CHART);
      continue;
    }
    const page = await openApp(bench);
    await openChart(page, readFiles(chart.folder));
    await prepareField(page, field, VALUE);
    const times = await keystrokeTimes(page, VALUE, KEYSTROKES);
    bench.report(`Keystroke to preview and findings, ${name}`, typingAgainst(times, chart.helmTime));
    await prepareField(page, READ_EVERYWHERE, OTHER_VALUE);
    const longest = await keystrokeTimes(page, OTHER_VALUE, KEYSTROKES);
    bench.report(`The same in ${READ_EVERYWHERE}, ${name}`, typingAgainst(longest, chart.helmTime));
    await page.close();
  }
}

/** Each opening is in a new page, where nothing of the chart is cached and little code is compiled. */
export async function opening(bench: Bench): Promise<void> {
  for (const [name] of LARGE_CHART_FIELDS) {
    const chart = chartWithHelmTime(name);
    if (!chart) {
      bench.report(name, NO_CHART);
      continue;
    }
    const samples: OpeningTimes[] = [];
    while (samples.length < OPENINGS) {
      const page = await openApp(bench);
      samples.push(await openChart(page, readFiles(chart.folder)));
      await page.close();
    }
    bench.report(`First render, ${name}`, against(median(samples.map(({ preview }) => preview)), chart.helmTime));
    bench.report(`First findings, ${name}`, ms(median(samples.map(({ findings }) => findings))));
  }
}

export async function memory(bench: Bench): Promise<void> {
  const [name, field] = KYVERNO;
  const chart = chartWithHelmTime(name);
  if (!chart) return bench.report('Memory', NO_CHART);
  const page = await openApp(bench);
  await openChart(page, readFiles(chart.folder));
  await prepareField(page, field, VALUE);
  const sizes = [await memoryOf(page)];
  for (let half = 0; half < 2; half++) {
    await keystrokeTimes(page, VALUE, EDITS / 2, 0);
    await settle(page);
    sizes.push(await memoryOf(page));
  }
  bench.report(`Memory with ${name}, after 0, ${EDITS / 2} and ${EDITS} edits`, sizes.map(megabytes).join(', '));
  await page.close();
}
