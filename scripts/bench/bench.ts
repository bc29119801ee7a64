import { spawnSync } from 'node:child_process';
import type { Browser } from '@playwright/test';
import { corpusPath, hasTool } from '../conformance/suite.ts';

export interface Bench {
  browser: Browser;
  /** The built app. */
  url: string;
  report(measure: string, result: string): void;
}

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

export function timed(run: () => void): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

export function ms(time: number): string {
  return `${Math.round(time)} ms`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

const helmTimes = new Map<string, number>();

/** A chart of the corpus, with the median time of `helm template` on it. Undefined if either is missing. */
export function chartWithHelmTime(name: string): { folder: string; helmTime: number } | undefined {
  const folder = corpusPath('charts', name);
  if (!folder || !hasTool('helm')) return undefined;
  const render = (): void => {
    const { status } = spawnSync('helm', ['template', 'rel', folder, '--kube-version', '1.36.0'], { stdio: 'ignore' });
    if (status !== 0) throw new Error(`helm template fails on ${name}`);
  };
  const helmTime = helmTimes.get(name) ?? median(Array.from({ length: 5 }, () => timed(render)));
  helmTimes.set(name, helmTime);
  return { folder, helmTime };
}

export const NO_CHART = 'skipped: it needs helm on PATH and the chart under ADDONSMITH_CORPUS';
