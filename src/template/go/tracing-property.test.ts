import fc, { type Arbitrary } from 'fast-check';
import { expect, test } from 'vitest';
import type { Json, JsonObject } from '../../data/json.ts';
import { formatPath, overlaps, type Path, startsWith } from '../../data/path.ts';
import { joinDeps, pathsOf, traceLines } from '../trace.ts';
import { execute } from './test-support.ts';

/** In these patterns S is a scalar, T a test, M a map, L a list, B a block, and # the line's own number. */
const GRAMMAR = {
  S: [
    '$.a',
    '$.b',
    '$.m.x',
    '$.n.x',
    '$.n.y',
    '(default S S)',
    '(ternary S S (not (not T)))',
    '(or S S)',
    '(coalesce S S)',
    '(printf "%v-%v" S S)',
    '(S | toString | upper)',
    '(M).x',
    '(get M "y")',
    '(dig "x" S M)',
    '(index M (ternary "x" "y" $.p))',
    '(toJson M)',
    '(len M)',
    '(first L)',
    '(join "," L)',
    '(include "pass" (dict "root" $ "value" S))',
    '(include "when" (list T $))',
    '(tpl "{{ .value }}" (dict "value" S "root" $))',
  ],
  T: [
    '$.p',
    '$.q',
    'S',
    '(and T T)',
    '(not T)',
    '(empty M)',
    '(empty L)',
    '(hasKey M "x")',
    '(has S L)',
    '(kindIs "string" S)',
  ],
  M: [
    '$.m',
    '$.n',
    '(dict "x" S "y" S)',
    '(merge (dict) M M)',
    '(mergeOverwrite (deepCopy M) M)',
    '(set (deepCopy M) "y" S)',
    '(unset (deepCopy M) "y")',
    '(pick M "x")',
    '(omit M "x")',
    '(ternary M M $.q)',
  ],
  L: [
    '$.l',
    '(list S S)',
    '(append L S)',
    '(concat L L)',
    '(rest L)',
    '(compact L)',
    '(uniq L)',
    '(without L S)',
    '(keys M)',
  ],
  B: [
    '#: {{ S }}\n',
    'BB',
    '{{ if T }}B{{ else }}B{{ end }}',
    '{{ with S }}#: {{ . }}\n{{ end }}',
    '{{ range L }}#: {{ . }}\n{{ else }}B{{ end }}',
    '{{ range $k, $v := M }}#-{{ $k }}: {{ $v }}\n{{ end }}',
    '{{ range list 1 }}{{ if T }}{{ continue }}{{ end }}B{{ end }}',
    '{{ $v := S }}{{ if T }}{{ $v = S }}{{ end }}{{ if $v }}#: {{ $v }}\n{{ else }}#:\n{{ end }}',
    '{{ $d := dict }}{{ if T }}{{ $_ := set $d "k" S }}{{ end }}{{ if $d.k }}#:\n{{ else }}#:\n{{ end }}',
    '{{ $l := list }}{{ if T }}{{ $l = append $l S }}{{ end }}{{ range $l }}#: {{ . }}\n{{ else }}#:\n{{ end }}',
    '{{ include "two" (list "#" S "#" S) | trim | indent 2 }}\n',
  ],
};
const DEFINITIONS = `{{ define "pass" }}{{ .value }}{{ end }}{{ define "when" }}{{ if index . 0 }}yes{{ end }}{{ end -}}
{{ define "two" }}{{ index . 0 }}: {{ index . 1 }}.\n{{ index . 2 }}: {{ index . 3 }}.\n{{ end }}`;
const HOLE = /(?<![a-z])[STMLB]/g;

function expand(symbol: keyof typeof GRAMMAR, depth: number): Arbitrary<string> {
  const isLeaf = (pattern: string): boolean => !pattern.match(HOLE) || pattern === GRAMMAR.B[0];
  return fc.constantFrom(...GRAMMAR[symbol].filter((pattern) => depth > 0 || isLeaf(pattern))).chain((pattern) => {
    const holes = (pattern.match(HOLE) ?? []).map((hole) => expand(hole as keyof typeof GRAMMAR, depth - 1));
    return fc.tuple(...holes).map((parts) => {
      let index = 0;
      return pattern.replace(HOLE, () => parts[index++] as string);
    });
  });
}

const scalar = fc.constantFrom<Json>('', 'u', 'v', 0, 1, null);
const map = fc.record({ x: scalar, y: scalar }, { requiredKeys: [], noNullPrototype: true });
const list = fc.array(scalar, { maxLength: 3 });
const values = fc.record({ a: scalar, b: scalar, p: fc.boolean(), q: fc.boolean(), m: map, n: map, l: list });
const LEAVES: Path[] = [['a'], ['b'], ['p'], ['q'], ['l'], ['m', 'x'], ['m', 'y'], ['n', 'x'], ['n', 'y']];

/** The values with one leaf taken from others. */
function withLeaf(base: JsonObject, other: JsonObject, [top, key]: Path): JsonObject {
  const name = top as string;
  if (!key) return { ...base, [name]: other[name] as Json };
  const entries = Object.entries({ ...(base[name] as JsonObject), [key]: (other[name] as JsonObject)[key] });
  return { ...base, [name]: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject };
}

function linesOf(template: string, data: JsonObject): { label: string; text: string; paths: Path[] }[] {
  const { output } = execute(template, data);
  const traces = traceLines(output);
  return output.text.split('\n').map((text, index) => ({
    label: text.split(':')[0] as string,
    text,
    paths: pathsOf(joinDeps(traces[index]?.data, traces[index]?.control)),
  }));
}

function numbered(blocks: string[]): string {
  let line = 0;
  return DEFINITIONS + blocks.join('').replace(/#/g, () => String(line++));
}

const options = { seed: 1, numRuns: Number(process.env.ADDONSMITH_FUZZ_RUNS ?? 1000) };

test('a line that a value changes names that value, before or after', { timeout: 600_000 }, () => {
  fc.assert(
    fc.property(expand('B', 3), values, values, (block, base, other) => {
      const template = numbered([block]);
      const before = linesOf(template, base);
      const { reads } = execute(template, base);
      for (const leaf of LEAVES) {
        const after = linesOf(template, withLeaf(base, other, leaf));
        for (const label of new Set([...before, ...after].map((line) => line.label))) {
          const [old, fresh] = [before, after].map((lines) => lines.filter((line) => line.label === label));
          if (String(old?.map(({ text }) => text)) === String(fresh?.map(({ text }) => text))) continue;
          const named = [...(old ?? []), ...(fresh ?? [])].flatMap(({ paths }) => paths);
          const isLeaf = (path: Path): boolean => overlaps(path, leaf);
          expect(
            [named.some(isLeaf), reads.affectedBy(leaf), reads.paths().some(isLeaf)],
            `${label} ${formatPath(leaf)}`,
          ).toEqual([true, true, true]);
        }
      }
    }),
    options,
  );
});

test('a line names only values that its own block mentions', { timeout: 600_000 }, () => {
  fc.assert(
    fc.property(expand('B', 2), expand('B', 3), expand('B', 2), values, (first, block, last, data) => {
      const mentioned = [...block.matchAll(/\$\.([\w.]+)/g)].map(([, path]) => path?.split('.') ?? []);
      const lines = linesOf(numbered([first, 'start\n', block, 'end\n', last]), data);
      const [start, end] = ['start', 'end'].map((mark) => lines.findIndex(({ text }) => text === mark));
      const named = lines.slice(start, (end as number) + 1).flatMap(({ paths }) => paths);
      expect(named.filter((path) => !mentioned.some((known) => startsWith(path, known)))).toEqual([]);
    }),
    options,
  );
});
