import { deepStrictEqual, ok } from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { isObject, type Json, type JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { withoutValue } from '../../../src/data/update.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import type { Sample, Workbench } from './projects.ts';

/** It does not block, since the tool may be talking to a server of this process. */
export async function runTool(env: NodeJS.ProcessEnv, cwd: string, name: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(name, args, { env, cwd, maxBuffer: 2 ** 28 })).stdout;
}

export function objectsIn(text: string): JsonObject[] {
  return readManifests(text).manifests.map(({ object }) => object);
}

export async function previewedObjects(
  bench: Workbench,
  { folder }: Sample,
  environment: string,
): Promise<JsonObject[]> {
  const chosen = environment ? ['--env', environment] : [];
  return objectsIn(await bench.addonsmith('render', folder, ...chosen, '--include-crds'));
}

/**
 * Throws unless the lists hold the same objects. An export names the namespace that a preview may leave to the release,
 * and kustomize drops null fields, which the API server would drop too.
 */
export function sameObjects(actual: readonly JsonObject[], previewed: readonly JsonObject[]): void {
  ok(previewed.length > 0, 'the preview is empty');
  const idOf = (object: JsonObject): string => `${object.kind}/${getAt(object, ['metadata', 'name'])}`;
  const NAMESPACE = ['metadata', 'namespace'];
  const unplaced = new Set(previewed.filter((object) => !getAt(object, NAMESPACE)).map(idOf));
  const comparable = (objects: readonly JsonObject[]): Json[] =>
    objects
      .toSorted(
        (a, b) =>
          `${idOf(a)}`.localeCompare(idOf(b)) || String(getAt(a, NAMESPACE)).localeCompare(String(getAt(b, NAMESPACE))),
      )
      .map((object) => withoutNulls(unplaced.has(idOf(object)) ? withoutValue(object, NAMESPACE) : object));
  deepStrictEqual(actual.map(idOf).sort(), previewed.map(idOf).sort());
  const wanted = comparable(previewed);
  for (const [index, object] of comparable(actual).entries()) deepStrictEqual(object, wanted[index]);
}

function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => (inner === null ? [] : [[key, withoutNulls(inner)]])),
  );
}
