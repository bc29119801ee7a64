import type { Files, TextFile } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { isTextLayer, type Layer } from '../../data/layer.ts';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { concatTraced, untraced } from '../../template/trace.ts';
import type { Addon, Format, Part } from '../addon.ts';
import type { Traits } from '../traits.ts';
import { structureOf } from './structure.ts';

const TRAITS: Traits = {
  merge: 'deep',
  nullDeletes: false,
  takesValues: false,
  hasVariables: false,
  printsText: false,
  takesApiVersions: false,
  fixesNamespaces: false,
};

/** Plain manifests, as an addon without values. */
export const manifestsFormat: Format = {
  entries: (files) => (manifestFiles(files).size ? [{ path: '', title: 'Manifests' }] : []),
  select: (files) => (files.size === 1 ? files : manifestFiles(files)),
  load,
};

function manifestFiles(files: Files): Files {
  const isCandidate = (path: string): boolean => files.size === 1 || /\.(ya?ml|json)$/i.test(path);
  return new Map([...files].filter(([path, bytes]) => isCandidate(path) && holdsManifests(path, bytes)));
}

function holdsManifests(path: string, bytes: Uint8Array): boolean {
  return ['manifests', 'unclear'].includes(structureOf(path, decodeText(bytes)));
}

function load(files: Files, _entry: string, name: string): Addon {
  const templates = [...files]
    .map(([path, bytes]) => ({ name: path, text: decodeText(bytes) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (templates.reduce((length, { text }) => length + text.length, 0) > LIMITS.outputBytes) {
    throw new InputError(`the manifests are larger than the limit of ${formatMegabytes(LIMITS.outputBytes)}`, {
      file: name,
    });
  }
  const parts = templates.map((file) => toPart(file, templates.length > 1));
  return {
    format: 'manifests',
    traits: TRAITS,
    dialect: 'go',
    defaultNamespace: 'default',
    name: name.replace(/\.(ya?ml|json)$/i, ''),
    version: '',
    description: '',
    schema: undefined,
    defaults: {},
    defaultsTexts: [],
    undeclared: [],
    templates,
    render: ({ settings }) => ({
      parts,
      namespace: settings.namespace ?? 'default',
      values: {},
      reads: () => [],
      notes: [],
      usesSeed: false,
    }),
    kubeVersionOf: () => undefined,
    readOverrides: refuseValues,
    combineValues(layers) {
      refuseValues(layers);
      return '';
    },
    exportValues: () => ({ name: 'values.yaml', text: '' }),
  };
}

function toPart({ name, text }: TextFile, isOneOfSeveral: boolean): Part {
  const span = { length: text.length, file: name, line: 1, literal: true, data: undefined, control: undefined };
  const own = { text, spans: [span] };
  const traced = isOneOfSeveral
    ? concatTraced(
        untraced(`---\n# Source: ${name.replace(/\s/g, ' ')}\n`),
        own,
        untraced(text.endsWith('\n') ? '' : '\n'),
      )
    : own;
  return { text: traced.text, spans: traced.spans, file: name, printed: true, use: 'manifest' };
}

function refuseValues(layers: readonly Layer[]): JsonObject {
  if (layers.every((layer) => isTextLayer(layer) && !layer.text.trim())) return {};
  throw new InputError('these are plain manifests, which take no values');
}
