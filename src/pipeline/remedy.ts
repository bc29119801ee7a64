import type { Finding } from '../data/finding.ts';
import { isObject } from '../data/json.ts';
import { getAt, type Path, sharedSteps } from '../data/path.ts';
import type { Manifest } from '../kube/manifest.ts';
import type { RelationProblem } from '../kube/relations/relation.ts';
import { pathsOf } from '../template/trace.ts';
import { printedOn, traceAt } from './origins.ts';
import type { RenderedRun } from './run.ts';
import type { Section } from './sections.ts';

/**
 * The field that fixes a problem, and the value for it if that is known. It is the field that the faulty line prints.
 * An empty field prints nothing, so the fallback is to search by name near the values that switch the object on.
 */
export function findRemedy(
  { remedy, at }: RelationProblem,
  manifest: Manifest,
  section: Section,
  run: RenderedRun,
): Partial<Finding> {
  if (!remedy) return {};
  const { value } = at;
  const line = manifest.lineOf(at.path);
  const printed = printedOn(section, [line]).find(
    (path) => typeof value !== 'object' && value !== undefined && String(getAt(run.values, path)) === String(value),
  );
  const field = printed ?? namedField(remedy.key, section, [line, manifest.lineOf(['kind'])], run);
  if (!field) return {};
  const present = getAt(run.values, field) ?? undefined;
  if (remedy.entries) {
    const entries = present || {};
    return isObject(entries) ? { field, suggestion: { ...entries, ...remedy.entries } } : { field };
  }
  if (typeof remedy.value === 'boolean' && typeof present === 'string')
    return { field, suggestion: String(remedy.value) };
  return present === undefined || typeof present === typeof remedy.value
    ? { field, suggestion: remedy.value }
    : { field };
}

function namedField(key: RegExp, section: Section, lines: number[], { loaded, reads }: RenderedRun): Path | undefined {
  const traces = lines.flatMap((line) => traceAt(section, line) ?? []);
  const anchors = traces.flatMap(({ control, data }) => [...pathsOf(control), ...pathsOf(data)]);
  const files = [section.part.file, ...traces.map(({ file }) => file)];
  const texts = loaded.addon.templates.filter(({ name }) => files.includes(name)).map(({ text }) => text);
  const nearness = (path: Path): number => Math.max(0, ...anchors.map((anchor) => sharedSteps(anchor, path)));
  const isUsedHere = (path: Path): boolean => {
    const name = String(path.at(-1));
    const isMentioned = (word: string): boolean => texts.some((text) => text.includes(word));
    // Common labels come through a helper, so the object's own template does not name them.
    const isBeside = nearness(path) >= path.length - 1 && (name.startsWith('common') || isMentioned(`.${name}`));
    return isBeside || isMentioned(path.length > 1 ? path.slice(-2).join('.') : name);
  };
  const rank = (path: Path): number => 2 * nearness(path) - path.length;
  return loaded.fields.editable
    .filter((path) => key.test(String(path.at(-1))) || key.test(`${path.at(-2)}.${path.at(-1)}`))
    .filter((path) => reads.overlaps(path) && isUsedHere(path))
    .sort((a, b) => rank(b) - rank(a))[0];
}
