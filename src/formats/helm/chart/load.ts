import { Allowance, unpackArchive } from '../../../data/archive.ts';
import type { Files } from '../../../data/files.ts';
import { InputError, inFile } from '../../../data/input-error.ts';
import { decodeText } from '../../../data/text.ts';
import { emitGoYaml } from '../../../data/yaml/go-emit.ts';
import { compareStrings, fromBytes } from '../../../template/go/index.ts';
import type { Profile } from '../profile.ts';
import { dependsOnVersion, mergeDocuments } from '../values/documents.ts';
import { countSettings, type Table, toTable } from '../values/table.ts';
import { readIgnoreRules } from './ignore.ts';
import { checkLock, type Metadata, readMap, readMetadata } from './metadata.ts';

const MAX_NESTING = 20;
const MAX_FILE_MIB = 5;
export const MAX_DEFAULTS = 1_000_000;

/** What a chart and all its subcharts may still take. */
interface Left {
  archives: Allowance;
  defaults: number;
}

export interface Chart {
  readonly metadata: Metadata;
  /** The first document of `values.yaml`. See `withDefaultsOf`. */
  readonly values: Table;
  readonly valuesText: string;
  /** `values.schema.json`, unparsed: Helm minds its faults only in a chart that is switched on. */
  readonly schemaText: string | undefined;
  /** By path in the chart, such as `templates/service.yaml`. */
  readonly templates: ReadonlyMap<string, string>;
  /** What `.Files` holds. */
  readonly files: Files;
  readonly subcharts: readonly Chart[];
}

type Defaults = Pick<Chart, 'values' | 'valuesText'>;

const DEFAULTS = new WeakMap<Uint8Array, Defaults>();

/** Reads a chart's folder, with its subcharts. Throws an `InputError`. */
export function loadChart(folder: Files): Chart {
  return readChart(withoutIgnored(folder), '', { archives: new Allowance(), defaults: MAX_DEFAULTS }, 0);
}

/** The tree with the defaults that a version of Helm reads from each `values.yaml`. Throws an `InputError`. */
export function withDefaultsOf(profile: Profile, chart: Chart, folder: string = chart.metadata.name): Chart {
  if (!profile.mergesValuesDocuments) return chart;
  const { valuesText } = chart;
  const values = dependsOnVersion(valuesText)
    ? inFile(`${folder}/values.yaml`, () => mergeDocuments(valuesText))
    : chart.values;
  const subcharts = chart.subcharts.map((subchart) =>
    withDefaultsOf(profile, subchart, `${folder}/charts/${subchart.metadata.name}`),
  );
  return { ...chart, values, subcharts };
}

/** What `.helmignore` leaves. Throws an `InputError`. */
export function withoutIgnored(folder: Files): Files {
  const isIgnored = inFile('.helmignore', () => readIgnoreRules(textOf(folder, '.helmignore')));
  const keepsSubcharts = isPackaged(folder);
  const kept = [...folder].filter(([path]) => (keepsSubcharts && path.startsWith('charts/')) || !isIgnored(path));
  return new Map(kept);
}

export function isCrdFile(path: string): boolean {
  return path.startsWith('crds/') && /\.(ya?ml|json)$/i.test(path);
}

/** The files below a folder, by their paths in it. */
export function filesUnder(files: Files, folder: string): Files {
  if (!folder) return files;
  const inside = [...files].filter(([path]) => path.startsWith(`${folder}/`));
  return new Map(inside.map(([path, bytes]) => [path.slice(folder.length + 1), bytes]));
}

/**
 * `helm package` unpacks the archives in `charts/`, whose files the parent's `.helmignore` never applied to.
 * It also rewrites `Chart.yaml`, which tells its output from a source folder.
 */
function isPackaged(folder: Files): boolean {
  const text = textOf(folder, 'Chart.yaml');
  const hasDependencies = text.includes('\ndependencies:\n') || folder.has('requirements.yaml');
  return inFile('Chart.yaml', () => hasDependencies && emitGoYaml(readMap(text)) === text);
}

function readChart(all: Files, location: string, left: Left, depth: number): Chart {
  if (depth > MAX_NESTING) throw new InputError(`subcharts are nested deeper than the limit of ${MAX_NESTING} levels`);
  if (!all.has('Chart.yaml')) throw new InputError('Chart.yaml file is missing', location ? { file: location } : {});
  for (const [path, { length }] of all) {
    if (length <= MAX_FILE_MIB * 2 ** 20) continue;
    const advice = 'Make it smaller, or name it in .helmignore';
    throw new InputError(`it is larger than Helm's limit of ${MAX_FILE_MIB} MiB for a chart's file. ${advice}`, {
      file: location + path,
    });
  }
  const mapIn = (file: string): ReturnType<typeof readMap> => inFile(location + file, () => readMap(textOf(all, file)));
  const declared = { ...mapIn('Chart.yaml'), ...mapIn('requirements.yaml') };
  const metadata = inFile(`${location}Chart.yaml`, () => readMetadata(declared));
  for (const file of ['Chart.lock', 'requirements.lock']) inFile(location + file, () => checkLock(mapIn(file)));

  const templates = new Map<string, string>();
  const files = new Map<string, Uint8Array>();
  const members = new Map<string, Map<string, Uint8Array>>();
  for (const [path, marked] of [...all].sort(([a], [b]) => compareStrings(a, b))) {
    const bytes = marked[0] === 0xef && marked[1] === 0xbb && marked[2] === 0xbf ? marked.subarray(3) : marked;
    const [, member, rest = ''] = /^charts\/([^/]+)\/?(.*)$/s.exec(path) ?? [];
    if (path.startsWith('templates/')) templates.set(path, fromBytes(bytes));
    else if (member && !path.endsWith('.prov'))
      members.set(member, (members.get(member) ?? new Map()).set(rest, bytes));
    else if (!isReserved(path, metadata)) files.set(path, bytes);
  }

  const subcharts = [...members]
    .filter(([name]) => !/^[_.]/.test(name))
    .map(([name, content]) => {
      const place = `${location}charts/${name}`;
      const archive = name.endsWith('.tgz') && content.get('');
      const own = archive ? inFile(place, () => withoutTopFolder(unpackArchive(archive, left.archives))) : content;
      return readChart(own, `${place}/`, left, depth + 1);
    });
  const schema = all.get('values.schema.json');
  const schemaText = schema && decodeText(schema);
  const defaults = inFile(`${location}values.yaml`, () => readDefaults(all.get('values.yaml') ?? new Uint8Array()));
  left.defaults -= countSettings(defaults.values);
  if (left.defaults < 0) {
    throw new InputError(
      `the chart and its subcharts have more than the limit of ${MAX_DEFAULTS / 1e6} million defaults`,
    );
  }
  return { metadata, ...defaults, schemaText, templates, files, subcharts };
}

/** A chart is loaded to choose its files, to render it, and to render it on the side. */
function readDefaults(bytes: Uint8Array): Defaults {
  let defaults = DEFAULTS.get(bytes);
  if (!defaults) {
    const valuesText = decodeText(bytes, { strict: true });
    defaults = { valuesText, values: toTable(readMap(valuesText)) };
    DEFAULTS.set(bytes, defaults);
  }
  return defaults;
}

function isReserved(path: string, { apiVersion }: Metadata): boolean {
  if (path === 'requirements.yaml' || path === 'requirements.lock') return apiVersion !== 'v1';
  return ['Chart.yaml', 'Chart.lock', 'values.yaml', 'values.schema.json'].includes(path);
}

function withoutTopFolder(files: Files): Files {
  return new Map([...files].map(([path, bytes]) => [path.slice(path.indexOf('/') + 1), bytes]));
}

function textOf(files: Files, path: string): string {
  const bytes = files.get(path);
  return bytes ? decodeText(bytes) : '';
}
