import { getKey, isObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import type { Part } from '../../formats/addon.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { lineRange, printedOn } from '../origins.ts';
import type { Preview, Section } from '../sections.ts';

const DATA_KEYS = ['data', 'stringData'];
const TRACED = new WeakMap<Part, Path[]>();

export function isFilledSecret({ kind, object }: Manifest): boolean {
  const isFilled = (key: string): boolean => {
    const data = getKey(object, key);
    return isObject(data) && Object.values(data).some((value) => value !== '' && value !== null);
  };
  return kind === 'Secret' && DATA_KEYS.some(isFilled);
}

/** The values that are printed into the data of a Secret. */
export function tracedSecrets({ sections }: Preview): Path[] {
  return sections.flatMap((section) => {
    const paths = TRACED.get(section.part) ?? traceSection(section);
    TRACED.set(section.part, paths);
    return paths;
  });
}

function traceSection(section: Section): Path[] {
  return printedOn(section, section.reading.manifests.filter(({ kind }) => kind === 'Secret').flatMap(dataLines));
}

function dataLines({ object, lineOf, endLine }: Manifest): number[] {
  const starts = Object.keys(object).map((key) => ({ key, line: lineOf([key]) }));
  return starts
    .filter(({ key }) => DATA_KEYS.includes(key))
    .flatMap(({ line }) => {
      const later = starts.filter((other) => other.line > line).map((other) => other.line - 1);
      return lineRange(line, Math.min(endLine, ...later));
    });
}
