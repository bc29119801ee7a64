import { InputError } from '../../../data/input-error.ts';
import { getKey, isObject } from '../../../data/json.ts';
import { LIMITS } from '../../../data/limits.ts';
import { countNewlines, LineIndex } from '../../../data/text.ts';
import { resolveAlias } from '../../../data/yaml/construct.ts';
import { readGoScalar } from '../../../data/yaml/go-scalar.ts';
import { countItems } from '../../../data/yaml/size.ts';
import { type ParsedDocument, parseFirstRoot, parseYaml, type YamlNode } from '../../../data/yaml/tree.ts';
import { toJson } from '../../../data/yaml/values.ts';
import type { Budget } from '../../../template/budget.ts';
import { TemplateError } from '../../../template/errors.ts';
import { compareStrings } from '../../../template/go/index.ts';
import {
  concatTraced,
  type Deps,
  pathsOf,
  sliceTraced,
  type TracedText,
  TraceWriter,
  traceLines,
  untraced,
} from '../../../template/trace.ts';
import type { Part } from '../../addon.ts';
import { asText, member } from '../chart/metadata.ts';

const INSTALL_ORDER = `PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy
  PodDisruptionBudget ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
  CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList
  RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment
  HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService`.split(/\s+/);
const RANKS = new Map(INSTALL_ORDER.map((kind, rank) => [kind, rank]));
const HOOK_EVENT = /^((pre|post)-(install|delete|upgrade|rollback)|test|test-success)$/;
/** Helm splits on this alone, even inside a block scalar, and asks for no space behind it. */
const SEPARATOR = /(?:^|\n)---[\t\n\f\r ]*/g;
const HEAD_KEY = /^(apiVersion|kind|metadata|<<)$/i;
const NOT_FINITE = /^[-+]?\.(inf|nan)$/i;
const SPACE = /\p{White_Space}/u;

const CHARACTERS_PER_STEP = 4;
const STEPS_PER_LINE = 6;
const STEPS_PER_DOCUMENT = 200;

type Range = [start: number, end: number];

export interface Document {
  kind: string;
  isHook: boolean;
  part: Part;
}

interface Head {
  kind: string;
  events: string[] | undefined;
  items: number;
  parsed?: ParsedDocument;
}

/** What was read of one file's documents, by their text. */
export type Heads = Map<string, Head>;

/**
 * What Helm prints for one file's output. `heads` comes with those of the file's previous output, and is left with
 * the present ones. Throws a `TemplateError` for broken YAML.
 */
export function splitDocuments(
  file: string,
  output: TracedText,
  control: Deps,
  budget: Budget,
  heads: Heads,
): Document[] {
  const earlier = new Map(heads);
  heads.clear();
  budget.step(output.text.length / CHARACTERS_PER_STEP + countNewlines(output.text) * STEPS_PER_LINE);
  const documents: Document[] = [];
  for (const body of sliceAll(output, documentRanges(output.text, budget))) {
    const head = earlier.get(body.text) ?? readPrintedHead(file, body.text) ?? readHead(file, body);
    heads.set(body.text, head);
    const { kind, events, items, parsed } = head;
    // Brackets and aliases put many items on one line.
    budget.step(Math.max(0, items - countNewlines(body.text)) * STEPS_PER_LINE);
    // A hook for an event that Helm does not know is dropped.
    if (events?.some((event) => !HOOK_EVENT.test(event))) continue;
    const writer = new TraceWriter();
    writer.append(sourceLine(file), control);
    writer.append(concatTraced(body, untraced('\n')));
    const use = events?.every((event) => event.startsWith('test')) ? 'test' : 'manifest';
    const part: Part = { file, text: writer.text, spans: writer.spans, printed: true, use, parsed };
    documents.push({ kind, isHook: events !== undefined, part });
  }
  return documents;
}

export function sourceLine(file: string): TracedText {
  return untraced(`---\n${sourceComment(file)}`);
}

function sourceComment(file: string): string {
  return `# Source: ${file}\n`;
}

/** Hooks last, then by kind, with kinds that Helm does not know behind the others, then by file. */
export function compareDocuments(a: Document, b: Document): number {
  const rank = ({ kind }: Document): number => RANKS.get(kind) ?? RANKS.size;
  return (
    Number(a.isHook) - Number(b.isHook) ||
    rank(a) - rank(b) ||
    compareStrings(a.kind, b.kind) ||
    compareStrings(a.part.file, b.part.file)
  );
}

function documentRanges(text: string, budget: Budget): Range[] {
  const [first, last] = trim(text, [0, text.length]);
  const ranges: Range[] = [];
  let start = first;
  for (const separator of text.slice(first, last).matchAll(SEPARATOR)) {
    budget.step(STEPS_PER_DOCUMENT);
    ranges.push([start, first + separator.index]);
    start = first + separator.index + separator[0].length;
  }
  ranges.push([start, last]);
  return ranges.map((range) => trim(text, range)).filter(([from, to]) => from < to);
}

function trim(text: string, [from, to]: Range): Range {
  let start = from;
  let end = to;
  while (start < end && SPACE.test(text[start] as string)) start++;
  while (start < end && SPACE.test(text[end - 1] as string)) end--;
  return [start, end];
}

/** A slice walks the spans from the start, so a file of many documents is cut by halves. */
function sliceAll(whole: TracedText, ranges: Range[], offset = 0): TracedText[] {
  if (ranges.length <= 2) return ranges.map(([start, end]) => sliceTraced(whole, start - offset, end - offset));
  return [ranges.slice(0, ranges.length >> 1), ranges.slice(ranges.length >> 1)].flatMap((half) => {
    const [[start], [, end]] = [half[0], half.at(-1)] as [Range, Range];
    return sliceAll(sliceTraced(whole, start - offset, end - offset), half, start);
  });
}

function readHead(file: string, body: TracedText): Head {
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
function readPrintedHead(file: string, body: string): Head | undefined {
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
