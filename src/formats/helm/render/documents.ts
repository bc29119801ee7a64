import { countNewlines } from '../../../data/text.ts';
import type { Budget } from '../../../template/budget.ts';
import { compareStrings } from '../../../template/go/index.ts';
import {
  concatTraced,
  type Deps,
  sliceTraced,
  type TracedText,
  TraceWriter,
  untraced,
} from '../../../template/trace.ts';
import type { Part } from '../../addon.ts';
import type { Profile } from '../profile.ts';
import { type Head, readHead, readPrintedHead, skimHead, sourceComment } from './head.ts';

const INSTALL_ORDER = `PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy
  PodDisruptionBudget ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
  CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList
  RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment
  HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService`.split(/\s+/);
const WEBHOOK_ORDER = ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'];
const RANKS = new Map([...INSTALL_ORDER, ...WEBHOOK_ORDER].map((kind, rank) => [kind, rank]));
const HOOK_EVENT = /^((pre|post)-(install|delete|upgrade|rollback)|test|test-success)$/;
/** Helm splits on this alone, even inside a block scalar, and asks for no space behind it. */
const SEPARATOR = /(?:^|\n)---[\t\n\f\r ]*/g;
const SPACE = /\p{White_Space}/u;
const ASCII_SPACE = /[\t\n\f\r ]/;

const CHARACTERS_PER_STEP = 4;
const STEPS_PER_LINE = 6;
const STEPS_PER_DOCUMENT = 200;

type Range = [start: number, end: number];

export interface Document {
  kind: string;
  isHook: boolean;
  part: Part;
  /** Whether all behind its metadata is still unread. */
  skimmed?: boolean;
}

/** What was read of one file's documents, by their text. */
export type Heads = Map<string, Head>;

export interface Reader {
  profile: Profile;
  budget: Budget;
  /** It comes with those of the file's previous output, and is left with the present ones. */
  heads: Heads;
  /** Whether to read a long document only as far as its place in the output needs. */
  hasty: boolean;
}

/** What Helm prints for one file's output. Throws a `TemplateError` for broken YAML. */
export function splitDocuments(file: string, output: TracedText, control: Deps, reader: Reader): Document[] {
  const { profile, budget, heads, hasty } = reader;
  const earlier = new Map(heads);
  heads.clear();
  budget.step(output.text.length / CHARACTERS_PER_STEP + countNewlines(output.text) * STEPS_PER_LINE);
  const documents: Document[] = [];
  for (const body of sliceAll(output, documentRanges(output.text, budget, profile))) {
    const skimmed = hasty ? skimHead(body.text) : undefined;
    const head = skimmed ?? earlier.get(body.text) ?? readPrintedHead(file, body.text) ?? readHead(file, body);
    if (!skimmed) heads.set(body.text, head);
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
    documents.push({ kind, isHook: events !== undefined, part, skimmed: skimmed !== undefined });
  }
  return documents;
}

/** A chart's notes as comments in a document of their own, so that a text which ends with them is still YAML. */
export function notesDocument(file: string, output: TracedText, budget: Budget): Document {
  const ranges: Range[] = [];
  for (const { 0: line, index } of output.text.trimEnd().matchAll(/^.*/gm)) {
    budget.step(STEPS_PER_LINE);
    if (output.text[index] !== '\n' || output.text[index - 1] !== '\r') ranges.push([index, index + line.length]);
  }
  const writer = new TraceWriter();
  writer.append(untraced(`---\n# Notes, which are not applied: ${file}\n`));
  for (const line of sliceAll(output, ranges)) {
    const [first] = line.spans;
    // The mark takes the place of the text behind it, so that the line still leads to the template.
    const mark = first ? { text: '# ', spans: [{ ...first, length: 2 }] } : untraced('#');
    writer.append(concatTraced(mark, line, untraced('\n')));
  }
  return {
    kind: '',
    isHook: false,
    part: { file, text: writer.text, spans: writer.spans, printed: false, use: 'text' },
  };
}

export function sourceLine(file: string): TracedText {
  return untraced(`---\n${sourceComment(file)}`);
}

/** Hooks last, then by kind, with kinds that Helm does not know behind the others, then by file. */
export function compareDocuments(a: Document, b: Document, { ordersWebhooks }: Profile): number {
  const last = ordersWebhooks ? RANKS.size : INSTALL_ORDER.length;
  const rank = ({ kind }: Document): number => Math.min(RANKS.get(kind) ?? last, last);
  return (
    Number(a.isHook) - Number(b.isHook) ||
    rank(a) - rank(b) ||
    compareStrings(a.kind, b.kind) ||
    compareStrings(a.part.file, b.part.file)
  );
}

/** A part that stops before `end` and the white space there, with one line break. It counts as printed. */
export function trimmedPart(part: Part, end: number = part.text.length): Part {
  const [, length] = trim(part.text, [0, end]);
  if (part.printed && part.text.length === length + 1) return part;
  return { ...part, ...concatTraced(sliceTraced(part, 0, length), untraced('\n')), printed: true, parsed: undefined };
}

function documentRanges(text: string, budget: Budget, { keepsTrailingSpace }: Profile): Range[] {
  const [first] = trim(text, [0, text.length]);
  const ranges: Range[] = [];
  let start = first;
  for (const separator of text.slice(first).matchAll(SEPARATOR)) {
    budget.step(STEPS_PER_DOCUMENT);
    ranges.push([start, first + separator.index]);
    start = first + separator.index + separator[0].length;
  }
  // A separator takes the ASCII white space before it along, in every version.
  const documents = ranges.map((range) => trim(text, range, keepsTrailingSpace ? ASCII_SPACE : SPACE));
  const [from, to] = trim(text, [start, text.length]);
  documents.push([from, keepsTrailingSpace ? text.length : to]);
  return documents.filter(([begin, end]) => begin < end);
}

function trim(text: string, [from, to]: Range, trailing: RegExp = SPACE): Range {
  let start = from;
  let end = to;
  while (start < end && SPACE.test(text[start] as string)) start++;
  while (start < end && trailing.test(text[end - 1] as string)) end--;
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
