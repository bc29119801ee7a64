import { unlessBadInput } from '../../data/input-error.ts';
import { getKey, isObject, type Json, jsonEqual } from '../../data/json.ts';
import { formatPath, type Path } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import { parseYaml, type YamlNode } from '../../data/yaml/tree.ts';
import { toJson, valuesRoot, type YamlDialect } from '../../data/yaml/values.ts';
import { classify, EXAMPLE_LEAD } from './prose.ts';

const COMMENT = /^( *)#+ ?(.*)/;
/** Where the comment of the next value starts. */
const NEXT_VALUE = /^ *#+ *(?:--(?: |$)|@(?:param|schema|section|extra)|\+docs:)/;
const MAX_COMMENT_LINES = 200;
const MAX_EXAMPLE_BYTES = 20_000;

/** Commented-out YAML, and what stands right before it. */
interface Snippet {
  value: Json;
  isFirst: boolean;
  isAnnounced: boolean;
  /** Some earlier line of the comment speaks of an example. */
  isMentioned: boolean;
}

/** The examples that are commented out above or below the keys of defaults files. The result is keyed by `formatPath`. */
export function readExamples(
  texts: readonly { prefix: Path; text: string }[],
  dialect: YamlDialect,
): Map<string, Json> {
  const examples = new Map<string, Json>();
  // A chart's own example for a subchart's value wins over the subchart's.
  for (const { prefix, text } of texts.toSorted((a, b) => b.prefix.length - a.prefix.length)) {
    const lines = text.split(/\r?\n/);
    const index = new LineIndex(text);
    const visit = (node: YamlNode | undefined, parent: Path): void => {
      for (const { key, value } of node?.kind === 'map' && !node.flow ? node.entries : []) {
        if (key.kind !== 'scalar') continue;
        const path = [...parent, key.text];
        visit(value, path);
        if (value.kind === 'map' && value.entries.length) continue;
        const { line, column } = index.positionAt(key.start);
        const example = exampleAt(lines, { line: line - 1, indent: column - 1, name: key.text, value }, dialect);
        if (example !== undefined) examples.set(formatPath(path), example);
      }
    };
    unlessBadInput(() => visit(valuesRoot(text), prefix));
  }
  return examples;
}

interface Key {
  line: number;
  indent: number;
  name: string;
  value: YamlNode;
}

function exampleAt(lines: readonly string[], key: Key, dialect: YamlDialect): Json | undefined {
  const above = commentsFrom(lines, key.line - 1, -1, (indent) => indent <= key.indent).reverse();
  const below = commentsFrom(lines, key.line + 1, 1, (indent, line) => indent >= key.indent && !NEXT_VALUE.test(line));
  if (!above.length && !below.length) return undefined;
  const given = toJson(key.value, dialect);
  const isDeeper = (lines[key.line + 1]?.indexOf('#') ?? 0) > key.indent;
  const leadsToKey = lines[key.line + 1 + below.length]?.search(/[^\s#]/) === key.indent;
  const hasOwnType = (value: Json): boolean =>
    typeof value === 'object' &&
    (given === null ? isDeeper : typeof given === 'object' && Array.isArray(given) === Array.isArray(value));
  const from = (comments: string[], belongs: (snippet: Snippet) => boolean): Json[] =>
    snippetsIn(comments, dialect).flatMap((snippet) => {
      const own = getKey(snippet.value, key.name);
      return own !== undefined ? [own] : belongs(snippet) && hasOwnType(snippet.value) ? [snippet.value] : [];
    });
  // A commented-out map may be a disabled sibling key instead of an example. A list cannot be.
  const isNoSibling = ({ value, isAnnounced, isMentioned }: Snippet): boolean =>
    isAnnounced || isMentioned || Array.isArray(value);
  return [
    ...from(below, (snippet) => snippet.isFirst || isDeeper || (!leadsToKey && isNoSibling(snippet))),
    ...from(above, ({ isAnnounced }) => isAnnounced),
  ].find((value) => !isEmpty(value) && !jsonEqual(value, given));
}

function isEmpty(value: Json): boolean {
  return value === null || value === '' || (typeof value === 'object' && !Object.keys(value).length);
}

function commentsFrom(
  lines: readonly string[],
  start: number,
  step: 1 | -1,
  belongs: (indent: number, line: string) => boolean,
): string[] {
  const comments: string[] = [];
  for (let at = start; comments.length < MAX_COMMENT_LINES; at += step) {
    const [line, spaces, text] = COMMENT.exec(lines[at] ?? '') ?? [];
    if (line === undefined || !belongs(spaces?.length ?? 0, line)) break;
    comments.push(text?.trimEnd() ?? '');
  }
  return comments;
}

function snippetsIn(comments: readonly string[], dialect: YamlDialect): Snippet[] {
  const lines = classify(comments.filter((text) => !/^\s*```/.test(text)));
  const isLead = (at: number): boolean => EXAMPLE_LEAD.test(lines[at]?.text ?? '');
  const isYaml = (at: number): boolean => lines[at]?.kind === 'yaml' && !isLead(at);
  const snippets: Snippet[] = [];
  for (let start = 0; start < lines.length; start++) {
    if (!isYaml(start)) continue;
    let end = start + 1;
    // A line such as `key: several words` is classified as prose, but right after YAML it continues that YAML.
    while (isYaml(end) || /^\s*(?:#|[a-z][\w./-]*: (?!https?:))/.test(lines[end]?.text ?? '')) end++;
    const value = parse(
      lines.slice(start, end).map(({ text }) => text),
      dialect,
    );
    const before = lines[start - 1]?.kind === 'blank' ? start - 2 : start - 1;
    const isMentioned = lines.slice(0, start).some(({ kind, text }) => kind === 'prose' && /\bexample /i.test(text));
    if (Array.isArray(value) || isObject(value))
      snippets.push({ value, isFirst: before < 0, isAnnounced: isLead(before), isMentioned });
    start = end;
  }
  return snippets;
}

function parse(lines: string[], dialect: YamlDialect): Json | undefined {
  return unlessBadInput(() => {
    const [root] = parseYaml(`${lines.join('\n')}\n`);
    return root && toJson(root, dialect, MAX_EXAMPLE_BYTES);
  });
}
