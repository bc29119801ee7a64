import { InputError } from '../../data/input-error.ts';
import { formatPath, type Path } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { valuesRoot } from '../../data/yaml/values.ts';
import { type CommentLine, classify, EXAMPLE_LEAD, toMarkdown } from './prose.ts';

/** What the comments of a defaults file say about one value. */
export interface Annotation {
  /** In Markdown. */
  help?: string;
  /** A JSON Schema type. */
  type?: string;
  /** What an empty value means. */
  placeholder?: string;
  section?: string;
}

const TYPES = new Map(
  Object.entries({
    bool: 'boolean',
    boolean: 'boolean',
    int: 'integer',
    integer: 'integer',
    float: 'number',
    number: 'number',
    string: 'string',
    list: 'array',
    array: 'array',
    object: 'object',
    map: 'object',
    dict: 'object',
  }),
);
/**
 * Longer lines are not searched for comments. Minified JSON has all keys on one line, which would take quadratic time.
 */
const LONGEST_LINE = 2000;
const PARAM = /^\s*#+ *@(?:param|extra) +(\S+) *(?:\[([^\]]*)\] *)?(.*)/;
const SECTION = /^\s*#+ *(?:@section +(?!--)|\+docs:section=)(.+)/;
const HELM_DOCS = /^(?:[\w.-]+ )?--(?: +|$)(?:\(([\w/]+)\) *)?(.*)/;

/** Reads helm-docs, Bitnami and plain comments. The result is keyed by `formatPath`. */
export function readAnnotations(texts: readonly { prefix: Path; text: string }[]): Map<string, Annotation> {
  const annotations = new Map<string, Annotation>();
  // A chart's own words about a subchart's value win over the subchart's.
  for (const { prefix, text } of texts.toSorted((a, b) => a.prefix.length - b.prefix.length)) {
    for (const [path, annotation] of annotate(text)) {
      const key = formatPath([...prefix, ...path]);
      if (!annotations.get(key)?.help)
        annotations.set(key, prefix.length ? { ...annotation, section: undefined } : annotation);
    }
  }
  return annotations;
}

function annotate(text: string): [Path, Annotation][] {
  const lines = text.split(/\r?\n/);
  const index = new LineIndex(text);
  const params = new Map<string, Annotation>();
  let section: string | undefined;
  const sections = lines.map((line) => {
    const [, name, modifiers = '', help] = PARAM.exec(line) ?? [];
    if (name) params.set(name, { help: help?.trim() || undefined, type: TYPES.get(modifiers.split(',')[0] ?? '') });
    section = SECTION.exec(line)?.[1]?.trim() ?? section;
    return section;
  });

  function visit(node: YamlNode | undefined, parent: Path): [Path, Annotation][] {
    if (node?.kind !== 'map') return [];
    return node.entries.flatMap(({ key, value }): [Path, Annotation][] => {
      if (key.kind !== 'scalar') return [];
      const path = [...parent, key.text];
      const { line, column } = index.positionAt(key.start);
      const block = column > LONGEST_LINE ? [] : commentsAbove(lines, line - 1, column - 1);
      const isOfOther = value.kind === 'scalar' && endsInOtherKey(block, key.text);
      const written = params.get(path.join('.')) ?? readBlock(isOfOther ? [] : block);
      const help = written.help ?? trailingComment(lines[line - 1] ?? '');
      return [[path, { ...written, help, section: sections[line - 1] }], ...visit(value, path)];
    });
  }

  try {
    return visit(valuesRoot(text), []);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The comment lines right above a key, without their marks. Deeper ones belong to the value before. */
function commentsAbove(lines: string[], keyLine: number, indent: number): string[] {
  const block: string[] = [];
  for (let at = keyLine - 1; at >= 0; at--) {
    const [, spaces, comment] = /^( *)#+ ?(.*)/.exec(lines[at] ?? '') ?? [];
    if (spaces === undefined || comment === undefined || spaces.length > indent) break;
    block.push(comment.trimEnd());
  }
  return block.reverse();
}

/** Whether a plain comment ends in a setting that is commented out, and so describes that one and not the key below. */
function endsInOtherKey(block: string[], name: string): boolean {
  if (block.some((line) => HELM_DOCS.test(line) || EXAMPLE_LEAD.test(line) || line.includes(name))) return false;
  const last = classify(block).findLast(({ text }) => /^\S/.test(text));
  return last?.kind === 'yaml' && /^[a-z]+[A-Z]\w*:/.test(last.text);
}

function trailingComment(line: string): string | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const comment = /^(?:[^"'#]|"[^"]*"|'[^']*')*\s#+ *(?:-- )?(.*)/.exec(line)?.[1];
  return comment === undefined ? undefined : toMarkdown(classify([comment]));
}

function readBlock(block: string[]): Annotation {
  const marked = block.findLastIndex((line) => HELM_DOCS.test(line));
  if (marked !== -1) {
    const [, type = '', first = ''] = HELM_DOCS.exec(block[marked] as string) ?? [];
    const rest = block.slice(marked + 1);
    const placeholder = rest.map((line) => /^@default -- (.*)/.exec(line)?.[1]).find(Boolean);
    const help = toMarkdown(classify(rest, first), first);
    return { help, type: TYPES.get(type), placeholder: placeholder?.replaceAll('`', '') };
  }
  // Prose that follows commented-out YAML starts afresh: what came before describes that YAML.
  const lines = classify(block);
  const isProse = ({ kind }: CommentLine): boolean => kind === 'prose';
  const lastProse = lines.findLastIndex(isProse);
  const start = lines.slice(0, Math.max(0, lastProse)).findLastIndex(({ kind }) => kind === 'yaml') + 1;
  const continuesExample = block.slice(0, start).some((line) => EXAMPLE_LEAD.test(line));
  return { help: toMarkdown(lines.slice(continuesExample ? Math.max(0, lines.findIndex(isProse)) : start)) };
}
