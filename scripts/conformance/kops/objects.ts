import { deepStrictEqual, fail } from 'node:assert';
import { readFileSync } from 'node:fs';
import { readFiles } from '../../../src/cli/read-files.ts';
import type { TextFile } from '../../../src/data/files.ts';
import { getKey, isObject, type Json } from '../../../src/data/json.ts';
import type { Layer } from '../../../src/data/layer.ts';
import { parseYaml } from '../../../src/data/yaml/tree.ts';
import { toJson } from '../../../src/data/yaml/values.ts';
import type { Addon } from '../../../src/formats/addon.ts';
import { kopsFormat } from '../../../src/formats/kops/format.ts';

/** The version that kOps's tests at v1.36.2 write into manifests. */
export const STAMPED_VERSION = '1.34.0-beta.1';

/** A variable of kOps's test process that leaks into what it records. */
const LEAK = /^ +- name: KOPS_RUN_TOO_NEW_VERSION\n +value: "1"\n/m;

export function readText(name: string): TextFile {
  return { name, text: readFileSync(name, 'utf8') };
}

export function readRecorded(path: string): string {
  return readFileSync(path, 'utf8').replace(LEAK, '').trim();
}

export function openKops(path: string): Addon {
  const files = readFiles(path);
  return kopsFormat.load(files, kopsFormat.entries(files)[0]?.path ?? '', path);
}

/** Renders the overrides that the form would hold, so that a key which the form loses shows as a difference. */
export function renderKops(addon: Addon, given: readonly Layer[]): string {
  const layers = [{ name: 'values.yaml', text: addon.combineValues(given) }];
  const { parts } = addon.render({ layers, settings: {}, kubeVersion: '1.36.0', seed: new Uint8Array(32) });
  return parts
    .map(({ text }) => text)
    .join('')
    .trim();
}

export function objectsOf(text: string): Json[] {
  return parseYaml(text).flatMap((root) => [toJson(root, 'go')].filter(isObject));
}

/** Names the first line that differs, since a manifest may have thousands. */
export function expectSameText(ours: string, recorded: string): void {
  if (ours === recorded) return;
  const [got, want] = [ours.split('\n'), recorded.split('\n')];
  const index = [...got, undefined].findIndex((line, at) => line !== want[at]);
  fail(`line ${index + 1} is ${JSON.stringify(got[index])}, and recorded is ${JSON.stringify(want[index])}`);
}

/** Equal after parsing, with null fields dropped. */
export function expectSameObjects(ours: string, recorded: string): void {
  if (ours === recorded) return;
  const [got = [], want = []] = [ours, recorded].map((text) => objectsOf(text).map(withoutNulls));
  deepStrictEqual(got.map(nameOf), want.map(nameOf));
  for (const [index, object] of got.entries()) deepStrictEqual(object, want[index]);
}

function nameOf(object: Json): string {
  return `${getKey(object, 'kind')}/${getKey(getKey(object, 'metadata'), 'name')}`;
}

function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutNulls(member)]));
}
