import { InputError, inFile } from '../../data/input-error.ts';
import type { Json } from '../../data/json.ts';
import { LIMITS } from '../../data/limits.ts';
import { getAt, type Path } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import { membersAlong, writtenNodes } from '../../data/yaml/text/members.ts';
import { parseYaml, type YamlNode } from '../../data/yaml/tree.ts';
import { toJson } from '../../data/yaml/values.ts';
import { PROJECT_FILE, type ProjectSpec } from '../project.ts';
import { formatOf, SpecError, validateSpec } from './validate.ts';

/** What `addonsmith.yaml` holds, unchecked, in whatever format. Throws an `InputError` if it is no YAML. */
export function readProjectData(text: string): Json {
  return inFile(PROJECT_FILE, () => {
    const root = rootOf(text);
    // Format 1 holds the values of every addon, so it may be larger than one values file.
    return root ? toJson(root, 'go', LIMITS.unpackedBytes) : {};
  });
}

/** Whether this is the `addonsmith.yaml` of a bundle of format 1, which needs the whole bundle in order to open. */
export function isFormat1(text: string): boolean {
  return getAt(readProjectData(text), ['format']) === 1;
}

/** Reads `addonsmith.yaml` strictly. Throws an `InputError` with the file and the line. */
export function parseSpec(text: string): ProjectSpec {
  return inFile(PROJECT_FILE, () => {
    const data = readProjectData(text);
    formatOf(data);
    refuseRepeatedKeys(text);
    try {
      return validateSpec(data);
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      throw new InputError(error.message + quotingAdvice(text, error), { line: lineInSpec(text, error.path) });
    }
  });
}

/** The line of a key or an item of the project file or, where it is absent, of the nearest parent. */
export function lineInSpec(text: string, path: Path): number {
  const root = rootOf(text);
  const member = root && membersAlong(root, path, 'go').at(-1);
  return new LineIndex(text).lineAt((member?.key ?? member?.value)?.start ?? 0);
}

function rootOf(text: string): YamlNode | undefined {
  const [root, second] = parseYaml(text).filter((node) => node.kind !== 'scalar' || node.text !== '');
  if (!second) return root;
  throw new InputError('a project file is one YAML document, and a second starts here', {
    line: new LineIndex(text).lineAt(second.start),
  });
}

/** Throws for a repeated key. YAML readers keep only the last one, which would silently drop an addon. */
function refuseRepeatedKeys(text: string): void {
  const root = rootOf(text);
  for (const node of root ? writtenNodes(root) : []) {
    const seen = new Set<string>();
    for (const { key } of node.kind === 'map' ? node.entries : []) {
      if (key.kind !== 'scalar') continue;
      if (seen.has(key.text)) {
        throw new InputError(`the key "${key.text}" is written twice`, { line: new LineIndex(text).lineAt(key.start) });
      }
      seen.add(key.text);
    }
  }
}

function quotingAdvice(text: string, { path, wantsText }: SpecError): string {
  const root = rootOf(text);
  const node = root && membersAlong(root, path, 'go')[path.length - 1]?.value;
  if (node?.kind !== 'scalar' || node.style !== 'plain' || !wantsText) return '';
  const value = toJson(node, 'go');
  if (value === null) return ', and it is empty';
  return `, but YAML reads ${node.text} as the ${typeof value} ${value}. Put it in quotes: "${node.text}"`;
}
