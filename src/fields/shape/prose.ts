/** What a line of a comment is. `code` is fenced, and `other` is meant for a tool or says nothing. */
export type LineKind = 'prose' | 'item' | 'code' | 'yaml' | 'blank' | 'other';

export interface CommentLine {
  /** Without its comment mark. */
  text: string;
  kind: LineKind;
}

const DIRECTIVE = /^\s*(?:[@+][a-z]|yaml-language-server|yamllint|renovate:|noqa)/;
const BOILERPLATE =
  /^(?:Default values for|This is a YAML-formatted|Declare (?:name\/value pairs|variables)|Copyright|SPDX-)/;
const YAML_LINE = /^(?:\s{2,}\S|\s*(?:- |[[\]{}](?![^\]]*\]\()|"?[\w./-]+"?:(?:\s*$| +(?:\S+\s*(?:#.*)?$|["'[{]))))/;
const LINK_LINE = /^\s*(?:refs?|see|docs?|source|info):? +<?https?:/i;
const ITEM = /^\s*(?:[-*]|\d\.) +(.*)/;
const YAML_ITEM = /^(?:["'[{-]|[\w./-]+:(?: +\S+| +["'[{].*)?$|\S*=)/;
const SENTENCE = /^\s*(?:https?:|[^\s:"'[{#-][^\s:]*(?: +[^\s:]+){2})/;
const FENCE = /^\s*```[^`]*$/;
/** A line that ends before this column was not wrapped: its writer went on to another thought. */
const SHORT_LINE = 60;
/** With a capital, these words start a sentence, though the line before has no full stop. */
const OPENING =
  /^(?:An?|By|Can|Defaults?|For|If|In|It|Must|Note|Only|Please|Requires|See|Set|The|These|This|To|Use|When|You)\b[ ,:]/;

export const EXAMPLE_LEAD = /(?:^|(?<=[.\s]))(?:for example|examples?|e\.?g\.?)[:.,]?$/i;

/** Tells a comment's prose and lists from the YAML that is commented out in it. `lead` is prose that comes first. */
export function classify(texts: readonly string[], lead = ''): CommentLine[] {
  let previous: CommentLine = { text: lead, kind: lead ? 'prose' : 'blank' };
  let isFenced = false;
  return texts.map((text) => {
    const isFence = FENCE.test(text);
    const line: CommentLine = { text, kind: isFenced || isFence ? 'code' : kindOf(text, previous) };
    if (isFence) isFenced = !isFenced;
    if (line.kind !== 'blank') previous = line;
    return line;
  });
}

function kindOf(text: string, previous: CommentLine): LineKind {
  if (!text.trim()) return 'blank';
  const followsProse = /^(prose|item)$/.test(previous.kind) && !EXAMPLE_LEAD.test(previous.text);
  const item = ITEM.exec(text)?.[1];
  if (item !== undefined && followsProse) {
    const isAnnounced = previous.kind === 'item' || previous.text.endsWith(':');
    const isSentence = item.startsWith('`') || item.split(' ').length > 3;
    if (!text.trimStart().startsWith('-') || (!YAML_ITEM.test(item) && (isAnnounced || isSentence))) return 'item';
  }
  if (LINK_LINE.test(text) || (followsProse && SENTENCE.test(text) && !DIRECTIVE.test(text) && !BOILERPLATE.test(text)))
    return previous.kind === 'item' && text.startsWith(' ') ? 'item' : 'prose';
  if (YAML_LINE.test(text) && !(followsProse && /^[A-Z][a-z]+:$/.test(text))) return 'yaml';
  return /\p{L}/u.test(text) && !DIRECTIVE.test(text) && !BOILERPLATE.test(text) ? 'prose' : 'other';
}

/** The lines up to the first commented-out YAML, as Markdown. */
export function toMarkdown(lines: readonly CommentLine[], lead = ''): string | undefined {
  let markdown = lead.trim();
  let previous: CommentLine = { text: markdown, kind: 'prose' };
  for (const line of lines) {
    if (line.kind === 'yaml') break;
    if (line.kind === 'other') continue;
    if (line.kind !== 'blank')
      markdown += jointOf(previous, line) + (line.kind === 'code' ? line.text : line.text.trim());
    previous = line;
  }
  return (
    markdown
      .replace(EXAMPLE_LEAD, '')
      .replace(/^\.?\s+/, '')
      .trim() || undefined
  );
}

function jointOf(previous: CommentLine, { text, kind }: CommentLine): string {
  if (previous.kind !== kind) return '\n\n';
  if (kind === 'code' || (kind === 'item' && ITEM.test(text))) return '\n';
  const isUnfinished = /\w$/.test(previous.text);
  if (LINK_LINE.test(text)) return isUnfinished ? '. ' : ' ';
  const isShort = previous.text.length < SHORT_LINE;
  const startsAfresh = OPENING.test(text) || (isShort && /^[A-Z]\w*[ ,:]/.test(text));
  return /[\w)`"]$/.test(previous.text) && startsAfresh ? '  \n' : ' ';
}
