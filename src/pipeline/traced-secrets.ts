import { getKey, isObject } from '../data/json.ts';
import type { Path } from '../data/path.ts';
import { countNewlines } from '../data/text.ts';
import type { Part } from '../formats/addon.ts';
import type { Manifest } from '../kube/manifest.ts';
import { SECRET_KIND } from '../project/secrets/suspected.ts';
import { lineRange, printedOn } from './origins.ts';
import type { Section } from './sections.ts';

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
export function tracedSecrets(sections: readonly Section[]): Path[] {
  return sections.flatMap((section) => {
    const paths = TRACED.get(section.part) ?? traceSection(section);
    TRACED.set(section.part, paths);
    return paths;
  });
}

function traceSection(section: Section): Path[] {
  const { manifests, unreadable, text } = section.parsed;
  const lines = manifests.filter(({ kind }) => kind === 'Secret').flatMap(dataLines);
  return printedOn(section, unreadable ? [...lines, ...likelyDataLines(text)] : lines);
}

/** An unquoted password can break the YAML of its own Secret. Then all from its data to its end may be secret. */
function likelyDataLines(text: string): number[] {
  let offset = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const before = offset;
    offset += countNewlines(document);
    const start = SECRET_KIND.test(document) ? document.search(/^ *(data|stringData):/m) : -1;
    return start < 0 ? [] : lineRange(before + countNewlines(document.slice(0, start)) + 1, offset);
  });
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
