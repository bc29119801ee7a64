import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { readFiles } from '../../../src/cli/read-files.ts';
import { InputError } from '../../../src/data/input-error.ts';
import { layersOf } from '../../../src/data/layer.ts';
import { decodeText } from '../../../src/data/text.ts';
import type { Addon, HelmVersion, RenderInput } from '../../../src/formats/addon.ts';
import { helmFormat } from '../../../src/formats/helm/format.ts';
import { TemplateError } from '../../../src/template/errors.ts';
import { helmProgram } from './versions.ts';

export interface Case {
  chart: string;
  valuesFiles: string[];
  set?: string[];
  kubeVersion: string;
  helm?: HelmVersion;
}

export type Outcome = { text: string; error?: undefined } | { error: string };

export function runHelm({ chart, valuesFiles, set = [], kubeVersion, helm }: Case): Outcome {
  const values = [...valuesFiles.flatMap((file) => ['-f', file]), ...set.map((argument) => `--set=${argument}`)];
  const args = ['template', 'rel', chart, '-n', 'demo', '--kube-version', kubeVersion, ...values];
  const { status, stdout, stderr } = spawnSync(helmProgram(helm), args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return status === 0 ? { text: stdout } : { error: stderr.slice(Math.max(0, stderr.indexOf('Error: '))) };
}

function loadAddon(chart: string): Addon {
  const files = readFiles(chart);
  return helmFormat.load(files, helmFormat.entries(files)[0]?.path ?? '', chart);
}

function inputOf({ valuesFiles, set = [], kubeVersion, helm }: Case): RenderInput {
  const files = valuesFiles.map((name) => ({ name, text: decodeText(readFileSync(name)) }));
  const settings = { release: 'rel', namespace: 'demo', helm };
  return { layers: layersOf(files, set), settings, kubeVersion, seed: randomBytes(32) };
}

export function runOurs(testCase: Case): Outcome {
  try {
    const { parts } = loadAddon(testCase.chart).render(inputOf(testCase));
    return { text: parts.map((part) => (part.printed ? part.text : '')).join('') };
  } catch (error) {
    if (error instanceof TemplateError || error instanceof InputError) return { error: error.message };
    throw error;
  }
}

/** Throws unless we print what Helm prints, or refuse what Helm refuses. */
export async function compareLive(testCase: Case): Promise<'same' | 'random' | 'refuses'> {
  const helm = runHelm(testCase);
  const nextSecond = Date.now() + 1000;
  const ours = runOurs(testCase);
  if (helm.error !== undefined || ours.error !== undefined || helm.text === ours.text) return expectSame(ours, helm);
  // A line may differ only where it differs between two of Helm's own runs, which must not share a timestamp.
  await setTimeout(Math.max(0, nextSecond - Date.now()));
  const again = runHelm(testCase);
  expectSame(again.error === undefined ? { text: adoptRandomLines(ours.text, helm.text, again.text) } : again, helm);
  return 'random';
}

export function expectSame(ours: Outcome, helm: Outcome): 'same' | 'refuses' {
  if (helm.error !== undefined) {
    if (ours.error === undefined) throw new Error(`we render, but Helm says ${helm.error}`);
    if (!haveOneReason(ours.error, helm.error)) throw new Error(`we say ${ours.error}, but Helm says ${helm.error}`);
    return 'refuses';
  }
  if (ours.error !== undefined) throw new Error(`Helm renders, but we say ${ours.error}`);
  if (ours.text === helm.text) return 'same';
  const [got, want] = [ours.text.split('\n'), helm.text.split('\n')];
  const at = [...got, undefined].findIndex((line, index) => line !== want[index]);
  const source = want.slice(0, at + 1).findLast((line) => line.startsWith('# Source'));
  const show = (line: string | undefined): string => JSON.stringify(line?.slice(0, 300));
  throw new Error(`line ${at + 1} (${source}) is ${show(got[at])}, and Helm's is ${show(want[at])}`);
}

/** Our message is within Helm's, but for the details of a YAML or schema fault and for our advice behind it. */
function haveOneReason(ours: string, helm: string): boolean {
  const [reason] =
    /^(YAML parse error on \S+|values don't meet the specifications|found in Chart.yaml.*?: [^.]+|library charts)/.exec(
      ours,
    ) ?? [ours];
  return helm.includes(reason.trim());
}

/** Our text with Helm's random lines in place of ours, where ours have the same key and about the same length. */
function adoptRandomLines(ours: string, helm: string, helmAgain: string): string {
  const [first, second] = [helm.split('\n'), helmAgain.split('\n')];
  const keyOf = (line: string): string | undefined => /^ *(- )?([\w./-]+: )?/.exec(line)?.[0];
  const adopt = (line: string, at: number): string => {
    const theirs = first[at] ?? '';
    const isAlike = keyOf(line) === keyOf(theirs) && Math.abs(line.length - theirs.length) <= 8 + theirs.length / 20;
    return theirs !== second[at] && isAlike ? theirs : line;
  };
  return ours.split('\n').map(adopt).join('\n');
}
