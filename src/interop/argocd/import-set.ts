import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { mergeValues } from '../../formats/traits.ts';
import { readIfValid } from '../../project/merge.ts';
import { listAt, mapAt, mapTexts, textAt, textsAt } from '../import/data.ts';
import { goRenderer } from '../import/go-template.ts';
import type { Reader } from '../import/reader.ts';
import { Unresolved } from '../import/release.ts';
import { type Origin, originsAt, type Resource, titleOf } from '../import/resource.ts';

const DEEP = { merge: 'deep', nullDeletes: true } as const;
/** The parameters that usually hold the cluster's name in the elements of a list generator. */
const CLUSTER_NAMES = ['cluster', 'clusterName', 'env', 'environment'];

/** The parameters of one Application, and where the ApplicationSet has them, if it lists them outright. */
interface Element {
  parameters: JsonObject;
  at?: (string | number)[];
}

/** The Applications that the list generators of an ApplicationSet make. Any other generator is noted. */
export function applicationsOf(reader: Reader, set: Resource): { application: Resource; clusterName: string }[] {
  const spec = mapAt(set.object, 'spec');
  const render = rendererOf(spec);
  return listAt(spec, 'generators').flatMap((generator, index) =>
    reader.attempt(set.where, titleOf(set), () => {
      const own = mapAt(getKey(generator, 'list') ?? getKey(generator, 'matrix'), 'template');
      const template = mergeValues(mapAt(spec, 'template'), withoutBlanks(own), DEEP);
      return elementsOf(reader, generator, ['spec', 'generators', index]).map((element) => {
        const { parameters } = element;
        const filled = mapTexts(template, (text) => render(text, parameters)) as JsonObject;
        const patch = readIfValid(render(textAt(spec, 'templatePatch'), parameters));
        if (!patch) throw new Unresolved('its templatePatch does not give YAML');
        const object = { ...mergeValues(filled, patch, DEEP), apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };
        const origins = [...originsOf(set, ['spec', 'template'], []), ...versionOrigins(set, template, element)];
        const clusterName = CLUSTER_NAMES.map((key) => textAt(parameters, key)).find(Boolean) ?? '';
        return { application: { ...set, object, origins }, clusterName };
      });
    }),
  );
}

function elementsOf(reader: Reader, generator: Json, at: (string | number)[]): Element[] {
  const [kind = 'empty'] = Object.keys(mapAt(generator)).filter((key) => key !== 'selector');
  if (getKey(generator, 'selector')) throw new Unresolved(`the selector of its ${kind} generator is not applied`);
  if (kind === 'list') {
    const written = readIfValid(`list:\n${textAt(generator, 'list', 'elementsYaml').replace(/^/gm, ' ')}`);
    return [
      ...listAt(generator, 'list', 'elements').map((item, index) => ({
        parameters: mapAt(item),
        at: [...at, 'list', 'elements', index],
      })),
      ...listAt(written, 'list').map((item) => ({ parameters: mapAt(item) })),
    ];
  }
  if (kind !== 'matrix')
    throw new Unresolved(`its ${kind} generator is not run. Only lists, and a matrix of lists, are`);
  const [rows = [], columns = []] = listAt(generator, 'matrix', 'generators').map((inner) =>
    elementsOf(reader, inner, []),
  );
  reader.spend(rows.length * columns.length * 100);
  if (JSON.stringify(columns).includes('{{')) throw new Unresolved('one list of its matrix depends on the other');
  return rows.flatMap((row) => columns.map(({ parameters }) => ({ parameters: { ...parameters, ...row.parameters } })));
}

function rendererOf(spec: JsonObject): (text: string, parameters: JsonObject) => string {
  if (spec.goTemplate === true) {
    const options = textsAt(spec, 'goTemplateOptions');
    return goRenderer((['error', 'zero'] as const).find((mode) => options.includes(`missingkey=${mode}`)) ?? 'default');
  }
  // Without Go templates, a name that is no parameter stays as it is.
  return (text, parameters) =>
    text.replace(/\{\{([^{}]*)\}\}/g, (tag, inner: string) => {
      const name = inner.trim();
      const value =
        getKey(parameters, name) ?? getKey(parameters.values, name.startsWith('values.') ? name.slice(7) : '');
      return value === undefined || typeof value === 'object' ? tag : String(value);
    });
}

/** Drops empty values. Users leave the required keys of a generator's template empty, to inherit those of the set. */
function withoutBlanks(template: JsonObject): JsonObject {
  const entries = Object.entries(template).filter(([, value]) => value !== '' && value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, isObject(value) ? withoutBlanks(value) : value]));
}

function originsOf(set: Resource, path: (string | number)[], at: string[]): Origin[] {
  return originsAt(set, path).flatMap(({ value, ...origin }) => (value === undefined ? [] : { ...origin, value, at }));
}

/** If `targetRevision` is just one parameter, its origin is that parameter in the generator's element. */
function versionOrigins(set: Resource, template: JsonObject, { at }: Element): Origin[] {
  const places = [['source'], ...listAt(template, 'spec', 'sources').map((_, index) => ['sources', index])];
  return places.flatMap((place) => {
    const path = ['spec', ...place, 'targetRevision'];
    const [, name] = /^\{\{\s*\.?(\w+)\s*\}\}$/.exec(textAt(template, ...path)) ?? [];
    return at && name ? originsOf(set, [...at, name], path.map(String)) : [];
  });
}
