import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf, readTables, scopeOf, VARIABLES } from './fixtures/rows.ts';
import { analyzeTemplate, Renderer, readVariables, Scope } from './index.ts';

function doubling(start: string, step: string, use: string): string {
  return `{% set ns = namespace(v=${start}) %}{% for i in range(200) %}{% set ns.v = ${step} %}{% endfor %}{{ ${use} }}`;
}

test.each([
  ['nested loops', '{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}'],
  ['traced output', '{% for a in range(9999) %}{% for b in range(9999) %}{{ x }}{% endfor %}{% endfor %}'],
  ['a huge range', '{{ range(10 ** 12) }}'],
  ['a macro that calls itself', '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}'],
  ['a macro that forks', '{% macro m(d) %}{{ m(d - 1) ~ m(d - 1) if d }}{% endmacro %}{{ m(99) }}'],
  ['a template that includes itself', '{% include "self" %}'],
  ['a template that extends itself', '{% extends "self" %}'],
  ['a template that looks itself up', '{{ lookup("template", "self") }}'],
  ['a recursive loop', '{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}'],
  ['a repeated string', '{{ "a" * 10 ** 10 }}'],
  ['a repeated list', '{{ [1] * 10 ** 10 }}'],
  ['a power', '{{ 9 ** (9 ** 9) }}'],
  ['a number that squares', doubling('3', 'ns.v * ns.v', '1')],
  ['a string that doubles', doubling('"a"', 'ns.v ~ ns.v', '1')],
  ['lines that double', doubling('x ~ "\\n"', 'ns.v ~ ns.v', '1')],
  ['a list that doubles, printed', doubling('[]', '[ns.v, ns.v]', 'ns.v')],
  ['a list that doubles, as JSON', doubling('[]', '[ns.v, ns.v]', 'ns.v | to_json')],
  ['a list that holds itself', '{% set l = [] %}{{ l.append(l) }}{{ l }}'],
  ['a width', '{{ "%9999999999s" % 1 }}'],
  ['a precision', '{{ "%.9999999999f" % 1 }}'],
  ['an indentation', '{{ ("a\\n" * 99999) | indent(99999) }}'],
  ['a replacement', '{{ ("a" * 99999) | replace("a", "b" * 99999) }}'],
  ['permutations', '{{ range(30) | permutations }}'],
  ['a backtracking pattern', '{{ ("a" * 99) is match("(a|aa)+(?=b)") }}'],
  ['a huge pattern', '{{ "a" is match("((a{999}){999}){999}") }}'],
  ['rounds of a password hash', '{{ "a" | password_hash("sha512", rounds=999999999) }}'],
  ['the cost of bcrypt', '{{ "a" | password_hash("bcrypt", rounds=31) }}'],
  ['keys for a vault', '{% for a in range(9999) %}{{ "a" | vault("key", "salt") }}{% endfor %}'],
  ['a query that doubles', `{{ [1] | json_query("@${' | [@, @][]'.repeat(60)}") }}`],
  ['a query that forks', `{{ [1] | json_query("${'[@, @][*].['.repeat(40)}@${']'.repeat(40)}") }}`],
  ['the addresses of a large network', '{{ "fd00::/8" | ansible.utils.usable_range }}'],
  ['filler text', '{{ lipsum(10 ** 9, min=0, max=1) }}'],
  ['the width of a time', '{{ "%9999999999d" | strftime(0) }}'],
  ['repeated bytes', '{{ "a".encode() * 10 ** 10 }}'],
  ['a set whose hashes collide', '{{ range(0, 99999 * (2 ** 61 - 1), 2 ** 61 - 1) | union([]) }}'],
  ['deep brackets', `{{ ${'('.repeat(9999)}1${')'.repeat(9999)} }}`],
  ['deep tags', '{% if 1 %}'.repeat(9999)],
  ['a long chain', `{{ 1${' + 1'.repeat(9999)} }}`],
])('refuses %s', { timeout: 60_000 }, (_name, text) => {
  const file = { name: 'self', text };
  const scope = new Scope([readVariables('x: 1')], { findTemplate: () => file, findFile: () => undefined });
  expect(errorOf(() => new Renderer().render(file, scope))).toMatchObject({ kind: 'limit', span: { file: 'self' } });
});

test('a pattern that would backtrack for ever gets its answer from RE2', () => {
  expect(new Renderer().evaluate('("a" * 99) is match("(a|aa)+b")', scopeOf('')).value).toBe(false);
});

test('a damaged template gives a result or a located error', { timeout: 600_000 }, () => {
  const templates = readTables()
    .filter(({ name }) => !name.startsWith('passwords'))
    .flatMap(({ rows }) => rows.map(([template]) => template));
  const pieces = templates.map((template) => template.match(/\w+|\{[{%]|[%}]\}|\s+|./gs) ?? []);
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...new Set(pieces.flat())));
  const scope = scopeOf(VARIABLES);
  const property = fc.property(
    fc.constantFrom(...pieces),
    fc.array(edit, { minLength: 1, maxLength: 2 }),
    (original, edits) => {
      const text = edits
        .reduce((all, [at, count, piece]) => all.toSpliced(at % (all.length + 1), count, piece), original)
        .join('');
      const file = { name: 't.j2', text };
      for (const error of [errorOf(() => analyzeTemplate(file)), errorOf(() => new Renderer().render(file, scope))]) {
        if (error)
          expect(error.span).toEqual({
            file: expect.stringMatching(/\.(j2|txt)$/),
            line: expect.any(Number),
            column: expect.any(Number),
          });
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: Number(process.env.ADDONSMITH_FUZZ_RUNS ?? 3000) });
});
