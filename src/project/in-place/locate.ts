import { InputError } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { countNewlines, LineIndex } from '../../data/text.ts';
import { resolveAlias } from '../../data/yaml/construct.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { endOf, lineEnd, lineStart } from '../../data/yaml/text/layout.ts';
import { type Member, membersOf, writtenNodes } from '../../data/yaml/text/members.ts';
import { writeCopy } from '../../data/yaml/text/write.ts';
import { parseYaml, type YamlNode } from '../../data/yaml/tree.ts';
import { toJson } from '../../data/yaml/values.ts';
import type { Pointer } from './pointer.ts';

/** The text that a pointer names. */
export interface PointedText {
  text: string;
  /** The line of the file at which it starts. */
  line: number;
  /** Whether each further line of the text is the next line of the file. */
  keepsLines: boolean;
}

/** The place in a document that a pointer's steps lead to. */
export interface Spot {
  /** The steps before `inner`, with list indexes as numbers. */
  path: Path;
  /** The deepest member along the path that exists in the document. */
  member: Member | undefined;
  isPresent: boolean;
  /** The remaining steps, where `member` is a text that itself holds YAML. */
  inner: readonly string[];
}

/** The whole lines in which a block map or a literal text is written. */
export interface Region {
  start: number;
  end: number;
  indent: number;
  /** The column of the dash that shares the first line, where the map is an item of a list. */
  dash?: number;
  /** Each line as the pointed text has it: without its indentation, its line break, and aliases to anchors outside. */
  lines: string[];
}

/** One document of a file, without the `---` before it. It is parsed when it is first asked for something. */
export class YamlDocument {
  private parsed: [YamlNode | undefined] | undefined;
  private lines: LineIndex | undefined;

  constructor(
    readonly text: string,
    readonly start = 0,
    readonly firstLine = 1,
  ) {}

  /** Throws an `InputError` with the line in the file. */
  get root(): YamlNode | undefined {
    try {
      this.parsed ??= [parseYaml(this.text)[0]];
    } catch (error) {
      if (error instanceof InputError) error.place.line = (error.place.line ?? 1) + this.firstLine - 1;
      throw error;
    }
    return this.parsed[0];
  }

  get title(): [kind: string, name: string] {
    return [textAt(this.root, ['kind']), textAt(this.root, ['metadata', 'name'])];
  }

  lineAt(offset: number): number {
    this.lines ??= new LineIndex(this.text);
    return this.lines.lineAt(offset) + this.firstLine - 1;
  }

  /** A key that is absent is no fault, since writing adds it. Throws an `InputError` for an absent item of a list. */
  find(steps: readonly string[]): Spot {
    const path: (string | number)[] = [];
    let member: Member | undefined;
    for (const [index, step] of steps.entries()) {
      const written = member?.value ?? this.root;
      const node = written && resolveAlias(written);
      if (node?.kind === 'scalar' && !isEmpty(node))
        return { path, member, isPresent: true, inner: steps.slice(index) };
      const next = node && stepsInto(node).get(step);
      if (!next && (node?.kind === 'list' || step.startsWith('name='))) throw new InputError(`it has no item ${step}`);
      if (!next) return { path: [...path, ...steps.slice(index)], member, isPresent: false, inner: [] };
      path.push(node?.kind === 'list' ? next.index : step);
      member = next;
    }
    return { path, member, isPresent: true, inner: [] };
  }

  /** What is absent gives an empty text. Throws an `InputError`. */
  read(steps: readonly string[]): PointedText {
    const { member, isPresent, inner } = this.find(steps);
    const line = this.lineAt((member?.key ?? member?.value)?.start ?? 0);
    if (!member || !isPresent) return { text: '', line, keepsLines: false };
    const node = resolveAlias(member.value);
    const region = this.regionOf(member);
    const place = region ? { line: this.lineAt(region.start), keepsLines: true } : { line, keepsLines: false };
    if (node.kind === 'scalar' && !isEmpty(node)) {
      if (!inner.length) return { text: node.text, ...place };
      const within = new YamlDocument(node.text, 0, place.line).read(inner);
      return region ? within : { text: within.text, ...place };
    }
    if (region) return { text: region.lines.map((shown) => `${shown}\n`).join(''), ...place };
    if (node.kind === 'list') throw new InputError('it is a list, where values or a text should be', { line });
    return { text: formatValues((toJson(node, 'go') ?? {}) as JsonObject, 'go'), ...place };
  }

  /** The lines that a member's value takes. Undefined if it shares a line with its key, or is an alias or merged in. */
  regionOf({ key, value, merged }: Member): Region | undefined {
    const { text } = this;
    if (merged || value.kind === 'alias' || value.kind === 'list') return undefined;
    const nextLine = (offset: number): number => text.indexOf('\n', offset) + 1 || text.length;
    const isText = value.kind === 'scalar' && !isEmpty(value);
    const lead = text.slice(lineStart(text, value.start), value.start);
    const isItem = !key && !isText;
    const start = key ? nextLine(key.end) : lineStart(text, value.start);
    const isBelow = value.start >= start && value.kind === 'map';
    if (isItem && !(isBelow && /^ *- +$/.test(lead))) return undefined;
    if (key && !/^[ -]*$/.test(text.slice(lineStart(text, key.start), key.start))) return undefined;
    const header = text.slice(lineStart(text, Math.max(start - 1, 0)), start);
    const isLiteral = isText && value.style === 'block' && /[:-]\s+([&!]\S+\s+)*\|[-+]?\s*(#.*\s*)?$/.test(header);
    if (isText ? !isLiteral : !isBelow && !isEmpty(value)) return undefined;

    const outer = key ? key.start - lineStart(text, key.start) : lead.indexOf('-');
    let end = isText || isBelow ? nextLine(endOf(text, value, value.start)) : start;
    // Comments behind the last value belong to it while they are indented further than its key.
    for (let at = end; !isText && at < text.length; at = nextLine(at)) {
      const following = text.slice(at, lineEnd(text, at));
      if (!following.trim()) continue;
      if (!/^ *#/.test(following) || following.search(/\S/) <= outer) break;
      end = nextLine(at);
    }
    let written = value.kind === 'map' ? withAliasesCopied(text, value, start, end) : text.slice(start, end);
    if (isItem) written = written.replace('-', ' ');
    const indent = isBelow ? lead.length : (/^ *(?=\S)/m.exec(written)?.[0].length ?? outer + 2);
    const lines = splitLines(written).map((line) => line.replace(/\r?\n$/, ''));
    return {
      ...{ start, end, indent, ...(isItem && { dash: outer }) },
      lines: lines.map((line) => line.slice(Math.min(indent, line.search(/[^ ]|$/)))),
    };
  }
}

/** A YAML file as its documents. Those with nothing but comments do not count. */
export class YamlFile {
  readonly documents: YamlDocument[] = [];
  private byTitle: Map<string, YamlDocument[]> | undefined;

  constructor(readonly text: string) {
    let [start, line] = [0, 1];
    // In YAML, three dashes at the start of a line begin a document whatever stands around them.
    for (const piece of text.split(/(^---(?=\s|$)[ \t]*(?:#.*)?(?:\r?\n)?)/m)) {
      if (!/^---(\s|$)/.test(piece) && /^[ \t]*[^\s#%]/m.test(piece)) {
        this.documents.push(new YamlDocument(piece, start, line));
      }
      start += piece.length;
      line += countNewlines(piece);
    }
  }

  /** Throws an `InputError` unless there is exactly one. */
  find(wanted: Pointer['document']): YamlDocument {
    const [only, other] = typeof wanted === 'number' ? [this.documents[wanted]] : this.titled(wanted);
    const name = typeof wanted === 'number' ? `document ${wanted}` : wanted.join(' ');
    if (!only || other) throw new InputError(other ? `it has the ${name} twice` : `it has no ${name}`);
    return only;
  }

  titled(title: readonly [kind: string, name: string]): YamlDocument[] {
    if (!this.byTitle) {
      const byTitle = new Map<string, YamlDocument[]>();
      for (const document of this.documents) {
        const id = document.title.join('/');
        byTitle.set(id, [...(byTitle.get(id) ?? []), document]);
      }
      this.byTitle = byTitle;
    }
    return this.byTitle.get(title.join('/')) ?? [];
  }

  read({ document, steps }: Pointer): PointedText {
    return this.find(document).read(steps);
  }
}

export function splitLines(text: string): string[] {
  return text ? text.split(/(?<=\n)/) : [];
}

/** Null, or a map without keys. */
export function isEmpty(node: YamlNode): boolean {
  if (node.kind === 'map') return !node.entries.length;
  return node.kind === 'scalar' && node.style === 'plain' && /^(|~|null)$/i.test(node.text);
}

const knownSteps = new WeakMap<YamlNode, Map<string, Member>>();

function stepsInto(node: YamlNode): Map<string, Member> {
  const known = knownSteps.get(node);
  if (known) return known;
  const steps = new Map<string, Member>();
  for (const [step, member] of membersOf(node, 'go')) {
    steps.set(String(step), member);
    const named = node.kind === 'list' && `name=${textAt(member.value, ['name'])}`;
    if (named && !steps.has(named)) steps.set(named, member);
  }
  knownSteps.set(node, steps);
  return steps;
}

function textAt(root: YamlNode | undefined, keys: readonly string[]): string {
  let node = root && resolveAlias(root);
  for (const key of keys) {
    const member = node?.kind === 'map' ? stepsInto(node).get(key) : undefined;
    node = member && resolveAlias(member.value);
  }
  return node?.kind === 'scalar' ? node.text : '';
}

function withAliasesCopied(text: string, map: YamlNode, start: number, end: number): string {
  const outward = [...writtenNodes(map)].filter((node) => node.kind === 'alias' && node.target.start < start);
  // The result is not needed: `toJson` throws if the aliases expand past their limit.
  if (outward.length) toJson(map, 'go');
  let cursor = start;
  const pieces = outward.map((alias) => {
    const before = text.slice(cursor, alias.start);
    cursor = alias.end;
    return before + writeCopy(alias);
  });
  return pieces.join('') + text.slice(cursor, end);
}
