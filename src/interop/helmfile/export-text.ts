import { slotsOf } from '../../data/yaml/text/layout.ts';
import { writeInline } from '../../data/yaml/text/write.ts';
import { parseYaml, type YamlNode, type YamlScalar } from '../../data/yaml/tree.ts';
import { applySplices, type Splice } from '../../project/secrets/erase.ts';

const REFERENCE = 'ref+';

/**
 * A values file or a patch in which helmfile finds no reference to a secret store. It looks for `ref+` in a file's
 * bytes and has no escape for it, so the plus sign is written as YAML's own escape, and set apart in comments.
 */
export function withoutReferences(text: string): string {
  if (!text.includes(REFERENCE)) return text;
  const splices = parseYaml(text).flatMap((root) => escapesIn(text, root));
  return applySplices(text, splices).replaceAll(REFERENCE, 'ref +');
}

function escapesIn(text: string, node: YamlNode): Splice[] {
  if (node.kind !== 'map' && node.kind !== 'list') return [];
  const keys = node.kind === 'map' ? node.entries.map(({ key }) => key) : [];
  return [
    ...keys.filter(holdsReference).map((key) => ({ start: key.start, end: key.end, insert: escaped(key) })),
    ...slotsOf(text, node).flatMap(({ open, end, value }): Splice[] => {
      if (!holdsReference(value)) return escapesIn(text, value);
      return value.style === 'block'
        ? [{ start: open, end, insert: ` ${escaped(value)}` }]
        : [{ start: value.start, end: value.end, insert: escaped(value) }];
    }),
  ];
}

function holdsReference(node: YamlNode): node is YamlScalar {
  return node.kind === 'scalar' && node.text.includes(REFERENCE);
}

function escaped({ text }: YamlScalar): string {
  const written = writeInline(text);
  return (written.startsWith('"') ? written : JSON.stringify(text)).replaceAll(REFERENCE, 'ref\\x2B');
}
