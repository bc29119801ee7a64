import type { Json, JsonObject } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { emitGoYaml } from '../../data/yaml/go-emit.ts';
import { readIfValid } from '../../project/merge.ts';
import { substitute } from '../../project/substitute.ts';
import { listAt, mapAt, mapTexts, textAt } from '../import/data.ts';
import { isEncrypted } from '../import/found.ts';
import type { Lookup } from '../import/lookup.ts';
import type { Reader } from '../import/reader.ts';
import { kindOf, namespaceOf, type Resource } from '../import/resource.ts';

const SWITCH = 'kustomize.toolkit.fluxcd.io/substitute';

function sourcesOf(kustomization: Resource, lookup: Lookup): (Resource | undefined)[] {
  return listAt(kustomization.object, 'spec', 'postBuild', 'substituteFrom').map((reference) =>
    lookup.find(textAt(reference, 'kind'), textAt(reference, 'name'), namespaceOf(kustomization)),
  );
}

export function hasVariableSources(kustomization: Resource, lookup: Lookup): boolean {
  return sourcesOf(kustomization, lookup).every(Boolean);
}

/**
 * Does to an object what a Kustomization's `postBuild` does. A variable stays as it is written where a Secret sets it,
 * or where a source that is not among the files might.
 */
export function substituter(reader: Reader, kustomization: Resource, lookup: Lookup): (built: Resource) => Resource {
  const variables = new Map<string, string | undefined>();
  const sources = sourcesOf(kustomization, lookup);
  for (const source of sources) {
    if (!source) continue;
    reader.use(source.where);
    for (const [name, value] of Object.entries({
      ...mapAt(source.object, 'data'),
      ...mapAt(source.object, 'stringData'),
    })) {
      variables.set(name, kindOf(source) === 'Secret' || isEncrypted(textAt(value)) ? undefined : textAt(value));
    }
  }
  for (const [name, value] of Object.entries(mapAt(kustomization.object, 'spec', 'postBuild', 'substitute'))) {
    // The Kustomization that built this one may have left a variable in it.
    const isUnknown = kustomization.lookUp && /\$\{\w/.test(textAt(value));
    variables.set(name, isUnknown ? undefined : textAt(value));
  }
  const isOpen = sources.includes(undefined);
  if (!variables.size && !isOpen) return (built) => built;
  const lookUp = (name: string): string | undefined =>
    (variables.has(name) || isOpen ? variables.get(name) : '')?.replaceAll('\n', '');

  return (built) => {
    const isOff = ['labels', 'annotations'].some(
      (key) => getAt(built.object, ['metadata', key, SWITCH]) === 'disabled',
    );
    if (isOff || !kindOf(built)) return built;
    return { ...built, lookUp, object: mapTexts(built.object, (text) => replaced(text, lookUp)) as JsonObject };
  };
}

/** Flux replaces variables in YAML that it has written anew, without needless quotes, and reads that again. */
function replaced(text: string, lookUp: (name: string) => string | undefined): Json {
  const result = text.includes('$') ? substitute(text, lookUp) : text;
  if (result === text || /^['"|>]/.test(emitGoYaml(text))) return result;
  const read = readIfValid(`value: ${result}`);
  return read ? (read.value ?? null) : result;
}
