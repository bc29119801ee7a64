/** YAML documents as a person lays them out: keys in the given order, with comments and with blocks of the user's text. */
import { isObject, type Json } from '../../data/json.ts';
import { type Block, entryLines, itemLines, writeBlock } from '../../data/yaml/text/write.ts';

export const INDENT = '  ';

/** A member of a map is left out if it is undefined or an empty list. */
export type Content = Json | Embedded | Explained | undefined | readonly Content[] | { [key: string]: Content };

/** A map that is already written as block YAML. It may be nothing but comments. */
export class Embedded {
  constructor(readonly text: string) {}
}

/** A member of a map with a comment above its key. */
export class Explained {
  constructor(
    readonly comment: string,
    readonly content: Content,
  ) {}
}

export function writeDocuments(...documents: Content[]): string {
  return documents.flatMap((document) => (document === undefined ? [] : textOfLines(linesOf(document)))).join('---\n');
}

export function linesOf(content: Content): string[] {
  return blockOf(content).lines;
}

export function textOfLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

function isLeftOut(content: Content): boolean {
  if (content instanceof Explained) return isLeftOut(content.content);
  if (content instanceof Embedded) return content.text === '';
  return content === undefined || (Array.isArray(content) && content.length === 0);
}

function blockOf(content: Content): Block {
  if (content instanceof Explained) return blockOf(content.content);
  if (content instanceof Embedded) {
    const lines = content.text.replace(/\n$/, '').split('\n');
    return { head: lines.every((line) => /^\s*(#|$)/.test(line)) ? '{}' : '', lines };
  }
  if (Array.isArray(content)) {
    const items = content.filter((item) => item !== undefined);
    return { head: items.length ? '' : '[]', lines: items.flatMap((item) => itemLines(blockOf(item))) };
  }
  if (!isObject(content)) return writeBlock(content as Json, INDENT);
  const lines = Object.entries<Content>(content)
    .filter(([, member]) => !isLeftOut(member))
    .flatMap(([key, member]) => [
      ...(member instanceof Explained ? [`# ${member.comment}`] : []),
      ...entryLines(key, blockOf(member), INDENT),
    ]);
  return { head: lines.length ? '' : '{}', lines };
}
