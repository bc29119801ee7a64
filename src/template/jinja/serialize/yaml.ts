/** YAML as Ansible writes it: PyYAML's representation, laid out as libyaml does. */
import { encodeText } from '../../../data/text.ts';
import { TemplateError } from '../../errors.ts';
import { Group } from '../library/access.ts';
import { descend, recover } from '../meter.ts';
import { Moment } from '../time/moment.ts';
import { sortedBy } from '../values/compare.ts';
import { entriesOf, itemsOf } from '../values/origin.ts';
import { Dict, fail, isMapping, List, type Traced, type Value } from '../values/value.ts';
import { YamlLines } from './yaml-lines.ts';
import { chooseStyle, LINE_BREAK, type ScalarStyle, scalarText, tagOf } from './yaml-scalar.ts';

interface YamlStyle {
  indent: number;
  width: number;
  /** Undefined writes a collection in flow style when it holds only scalars. */
  flow: boolean | undefined;
  sortKeys: boolean;
  scalars: ScalarStyle;
  explicitStart: boolean;
  explicitEnd: boolean;
}

type Member = [key: Traced | undefined, item: Traced];

interface Place {
  /** The column of the enclosing collection; undefined at the root. */
  indent: number | undefined;
  inFlow: boolean;
  role: 'item' | 'key' | 'value';
}

const MAX_SIMPLE_KEY_BYTES = 128;

export function writeYaml(root: Traced, style: YamlStyle): Traced {
  return new YamlWriter(style).writeDocument(root);
}

function isCollection(value: Value): boolean {
  if (value instanceof Group)
    fail('Ansible cannot write the pairs of groupby as YAML: pass them through "map(\'list\')" first');
  return isMapping(value) || (value instanceof List && (value.kind === 'list' || value.kind === 'tuple'));
}

function isSimpleKey(value: Value): boolean {
  if (isCollection(value)) return false;
  const text = scalarText(value);
  return !LINE_BREAK.test(text) && encodeText(text).length <= MAX_SIMPLE_KEY_BYTES;
}

class YamlWriter {
  private readonly style: YamlStyle;
  private readonly lines: YamlLines;
  /** The collections and dates that occur more than once, and so are written as aliases. */
  private readonly anchors = new Map<Value, string>();
  private readonly written = new Set<Value>();

  constructor(style: YamlStyle) {
    this.style = style;
    this.lines = new YamlLines(style.width);
  }

  writeDocument(root: Traced): Traced {
    const { lines, style } = this;
    this.findAnchors(root.value, new Set());
    if (style.explicitStart) lines.token('---');
    this.writeNode(root, { indent: undefined, inFlow: false, role: 'item' });
    lines.indentTo(0);
    if (style.explicitEnd) lines.write('...\n');
    return lines.result();
  }

  private membersOf(node: Traced): Member[] {
    if (!isMapping(node.value)) return itemsOf(node).map((item) => [undefined, item]);
    const entries = entriesOf(node);
    try {
      return this.style.sortKeys ? sortedBy(entries, ([key]) => key.value) : entries;
    } catch (error) {
      if (!(error instanceof TemplateError) || error.kind !== 'bad-argument') throw error;
      // Keys of mixed types stay in their order.
      recover();
      return entries;
    }
  }

  private findAnchors(value: Value, seen: Set<Value>): void {
    if (!(value instanceof Dict || value instanceof List || value instanceof Moment)) return;
    if (seen.has(value)) {
      if (!this.anchors.has(value)) this.anchors.set(value, `id${String(this.anchors.size + 1).padStart(3, '0')}`);
      return;
    }
    seen.add(value);
    if (value instanceof Moment) return;
    for (const [, item] of this.membersOf({ value })) descend(() => this.findAnchors(item.value, seen));
  }

  private writeNode(node: Traced, place: Place): void {
    const { lines } = this;
    const anchor = this.anchors.get(node.value);
    if (anchor && this.written.has(node.value)) {
      lines.from(node, () => lines.token(`*${anchor}`));
      return;
    }
    if (anchor) {
      this.written.add(node.value);
      lines.token(`&${anchor}`);
    }
    if (isCollection(node.value)) descend(() => this.writeCollection(node, place));
    else lines.from(node, () => this.writeScalar(node.value, place));
  }

  private writeScalar(value: Value, { indent = 0, inFlow, role }: Place): void {
    const { lines, style } = this;
    const text = scalarText(value);
    const tag = tagOf(value);
    const chosen = chooseStyle(value, text, tag ? '|' : style.scalars, inFlow, role === 'key');
    if (chosen && typeof value !== 'string') lines.token(tag ?? '!');
    if (chosen === '|') lines.literalBlock(text, indent + style.indent, style.indent);
    else lines.scalar(text, chosen, indent + style.indent, role !== 'key');
  }

  private writeCollection(node: Traced, { indent: outer, inFlow, role }: Place): void {
    const { lines, style } = this;
    const members = this.membersOf(node);
    const brackets = isMapping(node.value) ? '{}' : '[]';
    if (!members.length) {
      lines.from(node, () => lines.token(brackets));
      return;
    }
    lines.noteShape(node);
    const isFlat = (): boolean =>
      !style.scalars && members.flat().every((part) => !part || !(isCollection(part.value) || tagOf(part.value)));
    if (inFlow || (style.flow ?? isFlat())) {
      lines.from(node, () => lines.bracket(brackets.charAt(0)));
      this.writeFlowMembers(members, (outer ?? 0) + style.indent);
      lines.attach(brackets.charAt(1));
      return;
    }
    // A list stands at the column of its key.
    const isFlush = brackets === '[]' && role === 'value' && !lines.inIndentation;
    const indent = outer === undefined ? 0 : isFlush ? outer : outer + style.indent;
    for (const [key, item] of members) {
      lines.indentTo(indent);
      if (key) this.writeKey(key, indent, false);
      else lines.bullet('-');
      this.writeNode(item, { indent, inFlow: false, role: key ? 'value' : 'item' });
    }
  }

  private writeFlowMembers(members: readonly Member[], indent: number): void {
    const { lines } = this;
    for (const [index, [key, item]] of members.entries()) {
      if (index) lines.attach(',');
      if (lines.isFull) lines.indentTo(indent);
      if (key) this.writeKey(key, indent, true);
      this.writeNode(item, { indent, inFlow: true, role: 'item' });
    }
  }

  private writeKey(key: Traced, indent: number, inFlow: boolean): void {
    const { lines } = this;
    if (isSimpleKey(key.value)) {
      this.writeNode(key, { indent, inFlow, role: 'key' });
      lines.attach(':');
      return;
    }
    const mark = (text: string): void => (inFlow ? lines.token(text) : lines.bullet(text));
    mark('?');
    this.writeNode(key, { indent, inFlow, role: 'value' });
    if (!inFlow || lines.isFull) lines.indentTo(indent);
    mark(':');
  }
}
