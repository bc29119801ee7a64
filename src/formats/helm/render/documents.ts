import { InputError } from '../../../data/input-error.ts';
import { getKey, isObject, type Json } from '../../../data/json.ts';
import { LIMITS } from '../../../data/limits.ts';
import { parseFirstRoot } from '../../../data/yaml/tree.ts';
import { toJson } from '../../../data/yaml/values.ts';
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
const SPACE = /\p{White_Space}/u;

export interface Document {
  kind: string;
  isHook: boolean;
  part: Part;
}

/** What Helm prints for one file's output. Throws a `TemplateError` for broken YAML. */
export function splitDocuments(file: string, output: TracedText, control: Deps): Document[] {
  const whole = trim(output, 0, output.text.length);
  const documents: Document[] = [];
  let start = 0;
  for (const separator of [...whole.text.matchAll(SEPARATOR), undefined]) {
    const body = trim(whole, start, separator?.index ?? whole.text.length);
    if (separator) start = separator.index + separator[0].length;
    if (!body.text) continue;
    const { kind, events } = readHead(file, body);
    // A hook for an event that Helm does not know is dropped.
    if (events?.some((event) => !HOOK_EVENT.test(event))) continue;
    const writer = new TraceWriter();
    writer.append(sourceLine(file), control);
    writer.append(concatTraced(body, untraced('\n')));
    const use = events?.every((event) => event.startsWith('test')) ? 'test' : 'manifest';
    const part: Part = { file, text: writer.text, spans: writer.spans, printed: true, use };
    documents.push({ kind, isHook: events !== undefined, part });
  }
  return documents;
}

export function sourceLine(file: string): TracedText {
  return untraced(`---\n# Source: ${file}\n`);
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

function trim(traced: TracedText, from: number, to: number): TracedText {
  let start = from;
  let end = to;
  while (start < end && SPACE.test(traced.text[start] as string)) start++;
  while (start < end && SPACE.test(traced.text[end - 1] as string)) end--;
  return sliceTraced(traced, start, end);
}

/** Helm reads this much of each document, and refuses it where these few fields have the wrong type. */
function readHead(file: string, body: TracedText): { kind: string; events: string[] | undefined } {
  try {
    const root = parseFirstRoot(body.text);
    const object = (root && toJson(root, 'go', LIMITS.outputBytes)) ?? {};
    refuseInfinity(object);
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
    return { kind: asText(member(object, 'kind'), 'kind'), events };
  } catch (error) {
    throw error instanceof InputError ? brokenYaml(file, body, error) : error;
  }
}

function refuseInfinity(value: Json): void {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new InputError('.inf and .nan need quotes');
  if (typeof value === 'object' && value) Object.values(value).forEach(refuseInfinity);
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
