/** Where in the objects a value is printed. */
import type { Json } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { linesOfField } from '../origins.ts';
import type { Run } from '../run.ts';
import type { Section } from '../sections.ts';

const MAX_LINES = 20;
const LEAVES = new WeakMap<Manifest, { line: number; value: Json }[]>();

/** A line of the output, counted within its section. */
export interface Line {
  section: Section;
  line: number;
}

export function printingLines({ sections }: Run, path: Path): Line[] {
  return linesOfField(sections, path)
    .printed.slice(0, MAX_LINES)
    .flatMap((line) => {
      const section = sections.findLast(({ offset }) => offset < line);
      return section ? [{ section, line: line - section.offset }] : [];
    });
}

/** The values that an object has on a line, or the text of several lines that runs through it. */
export function valuesOn({ section, line }: Line): Json[] {
  const manifest = section.parsed.manifests.find(({ endLine }) => line <= endLine);
  if (!manifest) return [];
  const leaves =
    LEAVES.get(manifest) ??
    leavesOf(manifest.object, 'list-items').map(({ path, value }) => ({ line: manifest.lineOf(path), value }));
  LEAVES.set(manifest, leaves);
  const start = leaves.reduce((latest, leaf) => (leaf.line <= line ? Math.max(latest, leaf.line) : latest), 0);
  return leaves.filter((leaf) => leaf.line === start).map(({ value }) => value);
}
