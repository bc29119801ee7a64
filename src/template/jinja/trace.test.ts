import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Json, type JsonObject, setKey } from '../../data/json.ts';
import { formatPath, getAt, overlaps, type Path } from '../../data/path.ts';
import { joinDeps, pathsOf, traceLines } from '../trace.ts';
import { HOST, scopeOf } from './fixtures/rows.ts';
import { fromJson, Renderer, Scope } from './index.ts';

interface Line {
  text: string;
  paths: Path[];
}

function render(text: string, scope: Scope): { lines: Line[]; reads: Path[] } {
  const renderer = new Renderer();
  const traced = renderer.render({ name: 't.j2', text }, scope);
  expect(traced.spans.reduce((sum, span) => sum + span.length, 0)).toBe(traced.text.length);
  const texts = traced.text.split('\n');
  const lines = traceLines(traced).map(({ data, control }, index) => ({
    text: texts[index],
    paths: pathsOf(joinDeps(data, control)),
  }));
  return { lines, reads: renderer.reads() };
}

const VARIABLES = `
a: 1
b: two
on_: true
off_: false
ref: '{{ b }}'
alias: '{{ map }}'
map: {x: 1, y: {z: '{{ a }}'}}
over: {x: 2}
list: [p, q]
`;

test.each([
  ['a variable behind a variable', '{{ ref }}\n{{ a }}', ['ref b', 'a']],
  ['a key behind a variable', '{{ alias.x }}', ['alias.x map.x']],
  ['set', '{% set t = a + 1 %}\n{{ t }}\nplain', ['a', '']],
  ['a set that was not reached', '{% set t = a %}{% if off_ %}{% set t = 2 %}{% endif %}\n{{ t }}', ['a off_']],
  ['a block, and not the line after it', '{% if on_ %}\nx\n{% endif %}\n{% if off_ %}\ny\n{% endif %}\nz', ['on_', '']],
  ['a condition within a line', 'x{% if off_ %}y{% endif %}', ['off_']],
  ['a loop', '{% for i in list %}\n- {{ i }}\n{% endfor %}\nend', ['list[0] list', 'list[1] list', '']],
  ['a default', '{{ map.w | default(a) }}', ['a map.w']],
  ['a macro', '{% macro m(v) %}\n{{ v }}\n{{ b }}\n{% endmacro %}\n{{ m(a) | trim | indent(2) }}', ['a', 'b']],
  ['an include', '{% set n = a %}{% include "part.j2" %}', ['a x']],
  ['YAML', 'k:\n  {{ map | to_nice_yaml | indent(2) }}end', ['', 'map.x', 'map.y', 'map.y.z a', '']],
  ['a query', '{{ map | json_query("y.z") }}\n{{ map | json_query("w || x") }}', ['map.y.z a', 'map.x map.w']],
  ['combined JSON', '{{ {"w": b} | combine(over) | to_nice_json }}', ['', 'b', 'over.x', '']],
])('traces %s', (_name, template, expected) => {
  const { lines } = render(template, scopeOf(VARIABLES));
  expect(lines.map(({ paths }) => paths.map(formatPath).join(' '))).toEqual(expected);
});

test('a line of a macro or an include is placed in its own template', () => {
  const text = '{% macro m() %}\none\ntwo\n{% endmacro %}\n{{ m() }}{% set n = 1 %}{% include "part.j2" %}';
  const places = traceLines(new Renderer().render({ name: 't.j2', text }, scopeOf('')));
  expect(places.map(({ file, line }) => `${file}:${line}`)).toEqual(['t.j2:2', 't.j2:3', 'part.j2:1']);
});

/** Each prints whole lines from the variables under the prefix `@`, and marks every line with that prefix. */
const SNIPPETS = [
  '@ {{ @.word }}-{{ @.count + 1 }}\n',
  '@ {{ @ref }} {{ @alias.word | upper }}\n',
  '{% if @.on and @.count > 1 %}\n@ yes\n{% elif @.word == "b" %}\n@ b\n{% endif %}\n',
  '@ x{% if @.on %} y{% endif +%}\n',
  '{% for i in @.list if i != @.word %}\n@ {{ loop.index }} {{ i }}\n{% else %}\n@ none\n{% endfor %}\n',
  '{% for k, v in @.map | dictsort %}\n@ {{ k }}={{ v }}\n{% endfor %}\n',
  '{% set t = 1 %}{% if @.on %}{% set t = 2 %}{% endif %}\n{% if t == 1 %}\n@ one\n{% endif %}\n',
  '{% set ns = namespace(f=false) %}{% for i in @.list %}{% if i == "a" %}{% set ns.f = true %}{% endif %}{% endfor %}\n{% if not ns.f %}\n@ absent\n{% endif %}\n',
  '{% set l = [] %}{% if @.on %}{% set _ = l.append(@.word) %}{% endif %}\n@ {{ l | join(",") }}\n',
  '{% macro m(v) %}\n@ {{ v }}\n@ {{ @.count }}\n{% endmacro %}\n{{ m(@.word) }}',
  '{{ {"@": 0} | combine(@.map) | to_nice_yaml | indent(2, true) | regex_replace("(?m)^ ", "@") }}',
  '@ {{ @.list | select("ne", @.word) | map("upper") | sort | first | default(@.count) }}\n',
  '@ {{ @.map[@.word] | default("no") }} {{ @.word in @.map }} {{ @.on | ternary(@.count, @.list[-1:]) }}\n',
  '{% with n = @.count, x = @.word %}@ {% include "part.j2" %}{% endwith %}\n\n',
  '@ {{ @ | json_query("[map.a || count, list[-1], map.*, on && length(list), not_null(map.b, word)]") }}\n',
  '{% for i in [@] | json_query("[?on && count > `0`].list[]") %}\n@ {{ i }}\n{% else %}\n@ none\n{% endfor %}\n',
  '@ {{ @.word.encode().hex() }} {{ (@.word | e) + "<" }} {{ [@.count, 8] | union([1]) }} {{ "%s" | strftime(@.count) }}\n',
  '@ {{ lookup("vars", "@ref") }} {{ @.map | to_json }}\n',
];

const word = fc.constantFrom('a', 'b', 'c');
const group = fc.record({
  word,
  count: fc.nat(3),
  on: fc.boolean(),
  list: fc.array(word, { maxLength: 3 }),
  map: fc.dictionary(word, fc.nat(2), { maxKeys: 3 }),
});
const PLACES: Path[] = [['word'], ['count'], ['on'], ['list'], ['list', 0], ['map'], ['map', 'a'], ['map', 'b']];

function changed(values: JsonObject, path: Path, value: Json): JsonObject {
  const copy = structuredClone(values);
  setKey(getAt(copy, path.slice(0, -1)) as JsonObject, String(path.at(-1)), value);
  return copy;
}

test('a line that a value changes names it, and no line names another group of values', { timeout: 60_000 }, () => {
  const part = fc.tuple(fc.constantFrom(...SNIPPETS), fc.constantFrom('p', 'r'));
  const property = fc.property(
    fc.array(part, { minLength: 1, maxLength: 4 }),
    group,
    group,
    group,
    fc.constantFrom(...PLACES),
    (parts, p, r, other, place) => {
      const template = parts.map(([snippet, prefix]) => snippet.replaceAll('@', prefix)).join('');
      const references = { pref: '{{ p.word }}', palias: '{{ p }}', rref: '{{ r.word }}', ralias: '{{ r }}' };
      const values = { p, r, ...references };
      const path = ['p', ...place];
      const edited = changed(values, path, getAt(other, place) ?? 'c');
      const [before, after] = [values, edited].map((json) => render(template, new Scope([fromJson(json)], HOST)));
      const names = (paths: Path[]): boolean => paths.some((named) => overlaps(named, path));
      // Once the lines that name the value on either side are set aside, what is left of both renders is the same.
      const unexplained = (lines: Line[], others: Line[]): string[] => {
        const pool = [...others];
        const unnamed = lines.filter(({ text, paths }) => text !== '' && !names(paths));
        return unnamed
          .filter(({ text }) => !pool.some((line, index) => line.text === text && pool.splice(index, 1)))
          .map(({ text }) => text);
      };
      expect([...unexplained(before.lines, after.lines), ...unexplained(after.lines, before.lines)]).toEqual([]);
      if (!names(before.reads))
        expect(after.lines.map(({ text }) => text)).toEqual(before.lines.map(({ text }) => text));
      for (const { text, paths } of before.lines)
        expect(paths.filter(([name]) => String(name)[0] !== text[0])).toEqual([]);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 600 });
});
