import { base64 } from '@scure/base';
import { getKey, isObject } from '../data/json.ts';
import { countNewlines, decodeText } from '../data/text.ts';
import type { Part } from '../formats/addon.ts';
import type { Manifest } from '../kube/manifest.ts';
import type { SecretTrace } from '../project/secrets/survey.ts';
import { SECRET_KIND } from '../project/secrets/suspected.ts';
import { lineRange, printedOn } from './origins.ts';
import { type Section, unpatchedSection } from './sections.ts';

const DATA_KEYS = ['data', 'stringData'];
const TRACED = new WeakMap<Part, SecretTrace>();
/** A key of an object, of a volume or of a reference, with the name of a Secret. */
const SECRET_NAME = /\b(?:name|secretName)"?: *["']?([a-z\d][a-z\d.-]*)["']?(?=[\s,}]|$)/g;

export function isFilledSecret({ kind, object }: Manifest): boolean {
  const isFilled = (key: string): boolean => {
    const data = getKey(object, key);
    return isObject(data) && Object.values(data).some((value) => value !== '' && value !== null);
  };
  return kind === 'Secret' && DATA_KEYS.some(isFilled);
}

/** What each section prints into Secrets. */
export function tracedSecrets(sections: readonly Section[]): SecretTrace[] {
  return sections.map((section) => {
    const trace = TRACED.get(section.part) ?? traceSection(unpatchedSection(section));
    TRACED.set(section.part, trace);
    return trace;
  });
}

function traceSection(section: Section): SecretTrace {
  const { manifests, unreadable, text } = section.parsed;
  const secrets = manifests.filter(({ kind }) => kind === 'Secret');
  const lines = secrets.flatMap(dataLines);
  let names: Set<string> | undefined;
  return {
    paths: printedOn(section, unreadable ? [...lines, ...likelyDataLines(text)] : lines),
    entries: secrets.flatMap(entriesOf),
    printsName(name) {
      names ??= new Set([...text.matchAll(SECRET_NAME)].map(([, found = '']) => found));
      return names.has(name);
    },
  };
}

function entriesOf({ object }: Manifest): SecretTrace['entries'] {
  return DATA_KEYS.flatMap((dataKey) => {
    const data = getKey(object, dataKey);
    return Object.entries(isObject(data) ? data : {}).map(([key, value]) => ({
      key,
      text: dataKey === 'data' ? decoded(String(value)) : String(value),
    }));
  });
}

function decoded(text: string): string {
  try {
    return decodeText(base64.decode(text.replace(/\s/g, '')));
  } catch {
    // The checks report data that is not base64.
    return text;
  }
}

/** For a Secret that does not parse, as when an unquoted password breaks its YAML: the lines from `data` to its end. */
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
