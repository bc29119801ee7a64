import type { Json, JsonObject } from '../../data/json.ts';
import { listAt, mapAt, textAt, textsAt } from './data.ts';
import type { Overlay } from './overlay.ts';
import { baseName } from './repository.ts';
import { kindOf, nameOf, type Resource } from './resource.ts';

const GENERATORS = [
  { key: 'configMapGenerator', kind: 'ConfigMap', field: 'data' },
  { key: 'secretGenerator', kind: 'Secret', field: 'stringData' },
];

/** Adds the ConfigMaps and Secrets of an overlay. Their names get no hash, so references to them need no change. */
export function withGenerated(given: Resource[], overlay: Overlay): Resource[] {
  const resources = [...given];
  for (const { key, kind, field } of GENERATORS) {
    for (const entry of listAt(overlay.data, key)) {
      const [name, namespace] = [textAt(entry, 'name'), textAt(entry, 'namespace')];
      const behavior = textAt(entry, 'behavior');
      const isNamed = (other: Resource): boolean =>
        kindOf(other) === kind && [nameOf(other), textAt(other.first, 'metadata', 'name')].includes(name);
      const index = ['merge', 'replace'].includes(behavior) ? resources.findIndex(isNamed) : -1;
      const old = resources[index];
      const kept = behavior === 'merge' ? old : undefined;
      const { data, files } = contentOf(entry, overlay);
      const options = (option: string): JsonObject => ({
        ...mapAt(old?.object, 'metadata', option),
        ...mapAt(overlay.data, 'generatorOptions', option),
        ...mapAt(entry, 'options', option),
      });
      const metadata = {
        ...(old ? mapAt(old.object, 'metadata') : { name, ...(namespace && { namespace }) }),
        ...{ labels: options('labels'), annotations: options('annotations') },
      };
      const all = { ...mapAt(kept?.object, field), ...Object.fromEntries(data) };
      const object = { ...kept?.object, apiVersion: 'v1', kind, metadata, [field]: all };
      resources[old ? index : resources.length] = {
        ...{ object, first: old?.first ?? object, where: overlay.where, origins: kept?.origins ?? [] },
        dataFiles: new Map([...[...(kept?.dataFiles ?? [])].filter(([own]) => !data.has(own)), ...files]),
      };
    }
  }
  return resources;
}

function contentOf(entry: Json, overlay: Overlay): { data: Map<string, string>; files: Map<string, string> } {
  const { reader, where } = overlay;
  const [data, files] = [new Map<string, string>(), new Map<string, string>()];
  const read = (named: string): string | undefined => {
    const text = reader.wholeFile(overlay.follow(named))?.text;
    reader.reached.add(overlay.follow(named));
    if (text === undefined) reader.note('incomplete', where, `The file ${named} does not exist.`);
    return text;
  };
  for (const named of [...textsAt(entry, 'envs'), textAt(entry, 'env')].filter(Boolean)) {
    for (const [, key = '', value = ''] of read(named)?.matchAll(/^[ \t]*([^#=\s][^=\n]*)=(.*)$/gm) ?? []) {
      data.set(key, value);
    }
  }
  for (const literal of textsAt(entry, 'literals')) {
    const [key = '', ...value] = literal.split('=');
    data.set(key, value.join('=').replace(/^(["'])(.*)\1$/s, '$2'));
  }
  for (const source of textsAt(entry, 'files')) {
    const [first = '', second] = source.split('=');
    const [key, named] = second === undefined ? [baseName(first), first] : [first, second];
    const text = read(named);
    if (text === undefined) continue;
    data.set(key, text);
    files.set(key, overlay.follow(named));
  }
  return { data, files };
}
