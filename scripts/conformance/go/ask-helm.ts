import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JsonObject } from '../../../src/data/json.ts';
import { fromBytes } from '../../../src/template/go/index.ts';
import { type Answer, answerOf } from '../../../src/template/go/test-support.ts';

export const FIXTURES = join(import.meta.dirname, '../../../src/template/go/fixtures');

export const DATA: JsonObject = JSON.parse(readFileSync(join(FIXTURES, 'data.json'), 'utf8'));

export function rowFiles(): string[] {
  return readdirSync(FIXTURES)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(FIXTURES, name));
}

/**
 * Helm's answer to each template. A failure ends a whole render, so each template that fails for us gets a chart of its
 * own, and one `helm lint` runs them all. The others share one `helm template`, from which any that fail in Helm are
 * removed. The split only saves time, and does not affect the answers.
 */
export function askHelm(templates: readonly string[]): Answer[] {
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-go-'));
  const answers = new Map<number, Answer>();
  const chartOf = (name: string, ids: number[]): string => writeChart(join(folder, name), templates, ids);
  try {
    const ids = templates.map((_, id) => id);
    const suspects = ids.filter((id) => typeof answerOf(templates[id] as string, DATA) !== 'string');
    const linted = suspects.length ? helm('lint', ...suspects.map((id) => chartOf(`lint-${id}`, [id]))).stdout : '';
    for (const [, message] of linted.matchAll(/^\[ERROR\] templates\/: (.*?)\n\n(?===> Linting|$(?!.))/gms)) {
      answers.set(...readFailure(message as string));
    }
    while (answers.size < ids.length) {
      const open = ids.filter((id) => !answers.has(id));
      const { status, stdout, stderr } = helm('template', chartOf(`render-${answers.size}`, open));
      if (status !== 0) answers.set(...readFailure(stderr.replace(/^Error: |\n\nUse --debug flag.*$/gs, '')));
      for (const [, id, encoded] of stdout.matchAll(/^r(\d+): "(.*)"$/gm)) {
        answers.set(Number(id), fromBytes(Buffer.from(encoded as string, 'base64')));
      }
      if (answers.size === ids.length - open.length) throw new Error(`Helm gave no answer: ${stderr}`);
    }
    return ids.map((id) => answers.get(id) as Answer);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function helm(...args: string[]): { status: number | null; stdout: string; stderr: string } {
  return spawnSync('helm', args, { encoding: 'utf8', maxBuffer: 2 ** 28, env: { ...process.env, TZ: 'UTC' } });
}

function writeChart(folder: string, templates: readonly string[], ids: number[]): string {
  mkdirSync(join(folder, 'templates'), { recursive: true });
  writeFileSync(join(folder, 'Chart.yaml'), 'apiVersion: v2\nname: probe\nversion: 1.0.0\n');
  writeFileSync(join(folder, 'data.json'), JSON.stringify(DATA));
  for (const id of ids) writeFileSync(join(folder, `templates/_r${id}.tpl`), templates[id] as string);
  const call = (id: number): string =>
    `r${id}: "{{ include "probe/templates/_r${id}.tpl" (.Files.Get "data.json" | fromJson) | b64enc }}"\n`;
  writeFileSync(join(folder, 'templates/main.yaml'), ids.map(call).join(''));
  return folder;
}

/** Which template failed, and Go's message without what Helm and our calling template add. */
function readFailure(message: string): [id: number, answer: Answer] {
  const id = /_r(\d+)\.tpl/.exec(message)?.[1];
  if (!id) throw new Error(`Helm failed outside the templates: ${message}`);
  const error = message
    .replace(/^.*?error calling include: /, '')
    .replace(/^parse error at \((.*?)\)/, 'template: $1')
    .replaceAll(`probe/templates/_r${id}.tpl`, 't');
  return [Number(id), { error }];
}
