import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { decodeText } from '../data/text.ts';
import { readValues } from '../data/yaml/values.ts';
import { findTemplateEntries, selectFiles } from '../formats/index.ts';
import { type Structure, structureOf } from '../formats/manifests/structure.ts';
import { isArchiveFile, SETTINGS_NAME } from './open.ts';

/** Files that were picked side by side. Every path is in a set or among the others. */
export interface SortedFiles {
  /** Each is an archive, a project, or the files of an addon. `name` is absent where the set has none of its own. */
  sets: { name?: string; paths: string[] }[];
  /** The files that belong to no addon. `structure` is absent for a file that cannot hold settings. */
  others: { path: string; structure?: Structure }[];
}

/** If one of these files is picked, all picked files are treated as the contents of one folder. */
const FOLDER_MARK = /^(Chart\.yaml|addonsmith\.\w+)$/;
/** A lone template takes its defaults from this file. */
const DEFAULTS = 'values.yaml';

export function sortFiles(files: Files): SortedFiles {
  const paths = [...files.keys()];
  if (paths.some((path) => FOLDER_MARK.test(path))) return { sets: [{ paths }], others: [] };
  const archives = [...files].flatMap(([path, bytes]) => (isAtTop(path) && isArchiveFile(path, bytes) ? [path] : []));
  const loose = new Map([...files].filter(([path]) => !archives.includes(path)));
  const templates = templateSets(new Map([...loose].filter(([path, bytes]) => !isValuesFile(path, bytes))));
  const used = new Set(templates.flatMap((set) => set.paths));
  const left = [...loose]
    .filter(([path]) => !used.has(path))
    .map(([path, bytes]) => {
      const structure = structureOf(path, decodeText(bytes));
      return { path, structure: SETTINGS_NAME.test(path) || structure === 'manifests' ? structure : undefined };
    });
  const manifests = left.flatMap(({ path, structure }) => (structure === 'manifests' ? [path] : []));
  return {
    sets: [
      ...archives.map((name) => ({ name, paths: [name] })),
      ...templates,
      ...(manifests.length ? [{ name: manifests[0]?.split('/')[0], paths: manifests }] : []),
    ],
    others: left.filter(({ structure }) => structure !== 'manifests'),
  };
}

function isAtTop(path: string): boolean {
  return !path.includes('/');
}

/** Values may hold template actions within their texts. Unlike a template, they parse and describe no object. */
function isValuesFile(path: string, bytes: Uint8Array): boolean {
  if (!isAtTop(path) || path === DEFAULTS || !/\.ya?ml$/.test(path)) return false;
  const text = decodeText(bytes);
  try {
    return structureOf(path, text) === 'values' && Object.keys(readValues(text, 'go')).length > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** A set for each picked file or folder that is an addon. Addons further down stay together, for the user to choose from. */
function templateSets(files: Files): SortedFiles['sets'] {
  const entries = findTemplateEntries(files);
  if (entries.some(({ path }) => !isAtTop(path))) return [{ paths: [...files.keys()] }];
  const jinja = entries.filter(({ includesNeighbours }) => includesNeighbours);
  // A Jinja template would take in all that lies beside it. Here it gets only the files that a template names.
  const texts = jinja.map(({ path }) => ({ path, text: decodeText(files.get(path) as Uint8Array) }));
  const included = [...files.keys()].filter((name) =>
    texts.some(({ path, text }) => path !== name && (text.includes(`'${name}'`) || text.includes(`"${name}"`))),
  );
  return entries
    .filter(({ path }) => !included.includes(path))
    .map((entry) => ({
      name: entry.path || undefined,
      paths: jinja.includes(entry) ? [entry.path, ...included] : [...selectFiles(files, entry.path).keys()],
    }));
}
