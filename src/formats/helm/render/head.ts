/** What Helm reads of each document that it prints: enough to order it, and to refuse it. */
import { InputError } from '../../../data/input-error.ts';
import { getKey, isObject } from '../../../data/json.ts';
import { LIMITS } from '../../../data/limits.ts';
import { LineIndex } from '../../../data/text.ts';
import { resolveAlias } from '../../../data/yaml/construct.ts';
import { readGoScalar } from '../../../data/yaml/go-scalar.ts';
import { countItems } from '../../../data/yaml/size.ts';
import { type ParsedDocument, parseFirstRoot, parseYaml, type YamlNode } from '../../../data/yaml/tree.ts';
import { toJson } from '../../../data/yaml/values.ts';
import { TemplateError } from '../../../template/errors.ts';
import { pathsOf, type TracedText, traceLines } from '../../../template/trace.ts';
import { asText, member } from '../chart/metadata.ts';

const HEAD_KEY = /^(apiVersion|kind|metadata|<<)$/i;
const OTHER_KEY = /^(?!apiVersion:|kind:|metadata:)[a-z]/im;
const SKIM_FROM_LENGTH = 10_000;
const NOT_FINITE = /^[-+]?\.(inf|nan)$/i;

export interface Head {
  kind: string;
  events: string[] | undefined;
  items: number;
  parsed?: ParsedDocument;
}

export function sourceComment(file: string): string {
  return `# Source: ${file}\n`;
}

export function readHead(file: string, body: TracedText): Head {
  try {
    return headFrom(parseFirstRoot(body.text), body.text);
  } catch (error) {
    throw error instanceof InputError ? brokenYaml(file, body, error) : error;
  }
}

/**
 * Reads the document as it is printed, so that the checks can share the parse. Undefined where Helm, which reads it
 * without the comment before it and the line break behind it, might see something else.
 */
export function readPrintedHead(file: string, body: string): Head | undefined {
  if (body.startsWith('\uFEFF') || /[\r\n]/.test(file)) return undefined;
  const text = `${sourceComment(file)}${body}\n`;
  try {
    const [root, second] = parseYaml(text);
    if (root?.kind !== 'map' || second) return undefined;
    const head = headFrom(root, text);
    // The line break lengthens a block scalar at the very end.
    return head.kind.endsWith('\n') ? undefined : { ...head, parsed: { text, root } };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Undefined for a short document, and for one that does not begin with its kind and its metadata. */
export function skimHead(body: string): Head | undefined {
  const start = body.length < SKIM_FROM_LENGTH ? '' : body.slice(0, Math.max(0, body.search(OTHER_KEY)));
  if (!/^kind:/m.test(start) || !/^metadata:/m.test(start)) return undefined;
  try {
    return headFrom(parseFirstRoot(start), start);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Helm reads this much of each document, and refuses it where these few fields have the wrong type. */
function headFrom(root: YamlNode | undefined, source: string): Head {
  const items = root ? countItems(root, LIMITS.outputBytes) : 0;
  if (root) refuseWhatJsonLacks(root, source);
  const object = (root && toJson(headOf(root), 'go', LIMITS.outputBytes)) ?? {};
  const metadata = member(object, 'metadata') ?? {};
  const annotations = member(metadata, 'annotations') ?? {};
  if (!isObject(annotations)) throw new InputError('metadata.annotations must be a map');
  for (const [key, value] of Object.entries(annotations)) asText(value, `the annotation ${key}`);
  asText(member(object, 'apiVersion'), 'apiVersion');
  asText(member(metadata, 'name'), 'metadata.name');
  const hook = getKey(annotations, 'helm.sh/hook');
  const events =
    hook === undefined
      ? hook
      : asText(hook, '')
          .split(',')
          .map((event) => event.trim().toLowerCase());
  return { kind: asText(member(object, 'kind'), 'kind'), events, items };
}

function headOf(root: YamlNode): YamlNode {
  if (root.kind !== 'map') return root;
  return { ...root, entries: root.entries.filter(({ key }) => key.kind !== 'scalar' || HEAD_KEY.test(key.text)) };
}

/** Helm turns each document into JSON. */
function refuseWhatJsonLacks(node: YamlNode, source: string): void {
  const refusal = (message: string, { start }: YamlNode): InputError =>
    new InputError(message, new LineIndex(source).positionAt(start));
  if (node.kind === 'list') {
    for (const item of node.items) refuseWhatJsonLacks(item, source);
  } else if (node.kind === 'map') {
    for (const { key, value } of node.entries) {
      const name = resolveAlias(key);
      if (name.kind !== 'scalar') throw refusal('a map or a list cannot be a key, so {{ needs quotes', key);
      if (name.text.length <= 4 && readGoScalar(name) === null) throw refusal('a key cannot be empty or null', key);
      refuseWhatJsonLacks(value, source);
    }
  } else if (node.kind === 'scalar' && NOT_FINITE.test(node.text) && typeof readGoScalar(node) === 'number') {
    throw refusal('.inf and .nan need quotes', node);
  }
}

/** Points at the template line that printed the fault, and at the value on it. */
function brokenYaml(file: string, body: TracedText, { message, place }: InputError): TemplateError {
  const index = (place.line ?? 1) - 1;
  const line = traceLines(body)[index];
  const printed = place.line && body.text.split('\n')[index]?.trim().slice(0, 120);
  const error = new TemplateError(
    'syntax',
    `YAML parse error on ${file}: ${message}${printed ? `, in the printed line: ${printed}` : ''}`,
    { file: line?.file || file, line: line?.line || 1, column: 1 },
  );
  if (place.line) error.field = pathsOf(line?.data).at(-1);
  return error;
}
