import type { Path } from '../../data/path.ts';
import { PathSet } from '../../data/path-set.ts';
import { isSecretName } from '../../fields/secrets/names.ts';
import { credentialSpans } from '../../fields/secrets/spans.ts';
import type { Secrecy } from './find.ts';
import type { SecretTrace } from './survey.ts';

const WORD = /[\p{L}\d]+/gu;

/** What the data of one template's Secrets tells of the values in it. */
interface Contents {
  credentials: Set<string>;
  /** The words of the entries that are whole files of configuration. */
  words: Set<string>;
  entries: Set<string>;
}

const CONTENTS = new WeakMap<SecretTrace, Contents>();

/** The values that an installation prints into Secrets. */
export class PrintedSecrets {
  readonly paths: Path[];
  readonly set: PathSet;
  private readonly traces: readonly SecretTrace[];

  constructor(traces: readonly SecretTrace[]) {
    this.traces = traces.filter(({ paths }) => paths.length);
    this.paths = this.traces.flatMap(({ paths }) => paths);
    this.set = new PathSet(this.paths);
  }

  /** How secret a value that `set` covers is. One that is not visible in the data was hashed or encoded into it. */
  secrecyOf(text: string): Secrecy {
    const all = this.traces.map(contentsOf);
    if (all.some(({ credentials }) => credentials.has(text))) return 'credential';
    const [word = ''] = text.match(WORD) ?? [];
    const isSetting =
      all.some(({ words }) => !word || words.has(word)) && !all.some(({ entries }) => entries.has(text));
    return isSetting ? 'setting' : 'entry';
  }
}

function contentsOf(trace: SecretTrace): Contents {
  const known = CONTENTS.get(trace);
  if (known) return known;
  const contents: Contents = { credentials: new Set(), words: new Set(), entries: new Set() };
  for (const { key, text } of trace.entries) {
    for (const { start, end } of credentialSpans(text)) contents.credentials.add(text.slice(start, end));
    if (isSecretName([key])) contents.credentials.add(text);
    contents.entries.add(text);
    if (/\n\s*\S|^[{[]/.test(text)) for (const word of text.match(WORD) ?? []) contents.words.add(word);
  }
  CONTENTS.set(trace, contents);
  return contents;
}
