import { InputError } from '../../data/input-error.ts';
import { parseFirstRoot } from '../../data/yaml/tree.ts';

/** What a YAML or JSON file holds. `unclear` means that its top-level keys fit a manifest as well as values. */
export type Structure = 'manifests' | 'unclear' | 'values' | 'cluster' | 'kustomization' | 'helmfile' | 'empty';

/** The keys at the top of one document, each with its value where that is a single one. */
type TopLevel = Map<string, string>;

const SEPARATOR = /^---(?=\s|$)/m;
const CONTENT = /^[ \t]*(?!%|\.\.\.\s*$)[^\s#]/m;
const TOP_KEY = /^["']?([\w.-]+)["']?[ \t]*:(?:[ \t]+["']?([^\s"'#]*)|(?=\s|$))/gm;
const KUSTOMIZATION_NAME = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;
const HELMFILE_NAME = /(^|\/)helmfile[^/]*\.ya?ml(\.gotmpl)?$/;
const HELMFILE_KEYS = ['repositories', 'helmDefaults', 'environments', 'bases', 'helmfiles', 'templates'];

/** Judges by the keys at the top of each document, so an `apiVersion` further down means nothing. Broken YAML is judged too. */
export function structureOf(path: string, text: string): Structure {
  const documents = text
    .replace(/^\ufeff/, '')
    .split(SEPARATOR)
    .filter((document) => CONTENT.test(document));
  if (!documents.length) return 'empty';
  const found = new Set<Structure>();
  for (const document of documents) {
    const structure = judge(path, document);
    if (structure === 'manifests') return structure;
    found.add(structure);
  }
  return (['cluster', 'kustomization', 'helmfile', 'unclear'] as const).find((kind) => found.has(kind)) ?? 'values';
}

function judge(path: string, document: string): Structure {
  const top = topLevelOf(document);
  const [apiVersion, kind] = [top.get('apiVersion'), top.get('kind')];
  const group = apiVersion?.split('/')[0];
  if (group === 'kops' || group === 'kops.k8s.io') return 'cluster';
  if (group === 'kustomize.config.k8s.io' || (!apiVersion && KUSTOMIZATION_NAME.test(path))) return 'kustomization';
  if (!apiVersion && (kind === 'Cluster' || kind === 'InstanceGroup') && top.has('spec')) return 'cluster';
  const hasBody = top.has('metadata') || (top.has('items') && kind?.endsWith('List'));
  const marks = [apiVersion, kind, hasBody].filter(Boolean).length;
  if (marks > 1) return marks === 3 ? 'manifests' : 'unclear';
  const listsReleases =
    top.has('releases') && (HELMFILE_KEYS.some((key) => top.has(key)) || /^[ \t-]+chart:/m.test(document));
  return listsReleases || HELMFILE_NAME.test(path) ? 'helmfile' : 'values';
}

/**
 * The top-level keys of a document. If they are not indented, as is usual, they are found without parsing, because the
 * document may be very long or invalid.
 */
function topLevelOf(document: string): TopLevel {
  const first = CONTENT.exec(document)?.[0] ?? '';
  if (/^[\w"']$/.test(first))
    return new Map([...document.matchAll(TOP_KEY)].map(([, key = '', value = '']) => [key, value]));
  try {
    const root = parseFirstRoot(document);
    const entries = root?.kind === 'map' ? root.entries : [];
    return new Map(
      entries.flatMap(({ key, value }) =>
        key.kind === 'scalar' ? [[key.text, value.kind === 'scalar' ? value.text : '']] : [],
      ),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const keys = document.matchAll(/\b(apiVersion|kind|metadata)["']?\s*:\s*["']?([^\s"',]*)/g);
    return new Map([...keys].reverse().map(([, key = '', value = '']) => [key, value]));
  }
}
