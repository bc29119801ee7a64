import { expect, test } from 'vitest';
import { parseFirstRoot, parseYaml, type YamlMap, type YamlNode } from './tree.ts';
import { readValues, toJson } from './values.ts';

test.each([
  ['a closing bracket at the margin', 'a: [\n 1\n]\nb: 2', { a: [1], b: 2 }],
  ['comments in brackets', 'x:\n  a: {\nb: 1, # it\'s\n"c": [d\ne]\n}', { x: { a: { b: 1, c: ['d e'] } } }],
  ['an outdented quoted line', 'x:\n  a: "one\ntwo\n\nthree\\\nfour"', { x: { a: 'one two\nthreefour' } }],
  ['a doubled quote', "x:\n- a: 'it''s\nso'", { x: [{ a: "it's so" }] }],
  ['tabs in brackets', 'a: [\n\t1,\n\t"x\ty"\n]', { a: [1, 'x\ty'] }],
  ['a tab before a bracket', 'a:\t[1]', { a: [1] }],
  ['CRLF', 'a: [\r\n1\r\n]\r\nb: "x\r\ny"\r\n', { a: [1], b: 'x y' }],
  ['a comment that touches a quote', 'a: "x"# note\nb: []#note', { a: 'x', b: [] }],
  ['a block header below its key', 'x:\n  a:\n  |-\n    one\n  b: 1', { x: { a: 'one', b: 1 } }],
  ['quotes in other scalars', 'a: |\n  "x\n  [\nb: c\n  "d\ne: [\n]', { a: '"x\n[\n', b: 'c "d', e: [] }],
  ['a block that ends without a line break', 'a: |\n  one\nb: |\n  two', { a: 'one\n', b: 'two' }],
  ['the title of helm get values', 'USER-SUPPLIED VALUES:\na: 1\n', { a: 1 }],
  ['that title above no values', 'USER-SUPPLIED VALUES:\nnull\n', {}],
])('reads %s', (_name, text, want) => {
  expect(readValues(text, 'go')).toEqual(want);
});

test('offsets stay true behind a relaxed bracket', () => {
  const source = 'a: [\n1\n]\nb: "x\ny"\nc: z';
  const { entries } = parseYaml(source)[0] as YamlMap;
  expect(entries.slice(1).map(({ value }) => source.slice(value.start, value.end))).toEqual(['"x\ny"', 'z']);
});

test.each([
  ['a tab', 'a:\n\tb: 1', /indented with a tab/, 2],
  ['a tab behind spaces', 'a:\n  b: 1\n  \tc: 2', /indented with a tab/, 3],
  ['a tab before a comment', 'a: 1\n\t# note\nb: 2', /indented with a tab/, 2],
  ['a Markdown fence', '```yaml\na: 1\n```', /Markdown/, 1],
  ['a closing fence', 'a: 1\n```', /Markdown/, 2],
  ['a merge conflict', 'a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> main\n', /merge conflict/, 2],
  ['a no-break space', 'a:\u00a01\nb: 2', /no-break space/, 1],
  ['a later no-break space', 'a: 1\nb:\u00a02\nc: 3', /no-break space/, 2],
  ['an open quote', 'a: 1\nb: "x\nc: 2\n', /the " that opens here is never closed/, 2],
  ['an open bracket', 'a: [1,\nb: 2\n', /the \[ that opens here is never closed/, 1],
  ['a quote across documents', 'a: "x\n---\nb"\n', /never closed/, 1],
  ['a fault behind a relaxed bracket', 'a: [\n1\n]\nb: c: d', /mapping entry/, 4],
  ['deep nesting', '['.repeat(200) + ']'.repeat(200), /limit of 100 levels/, 1],
])('refuses %s', (_name, text, message, line) => {
  expect(() => parseYaml(text)).toThrow(
    expect.objectContaining({ message: expect.stringMatching(message), place: expect.objectContaining({ line }) }),
  );
});

test.each([
  ['a broken second document', 'a: 1\n---\nb: c: d', { a: 1 }],
  ['an outdented rest', '  a: 1\nb: 2', { a: 1 }],
  ['what follows a flow root', '{}\nb: 2', {}],
])('the first root ignores %s', (_name, text, want) => {
  expect(toJson(parseFirstRoot(text) as YamlNode, 'go')).toEqual(want);
});

test('refuses more items than memory holds', () => {
  expect(() => parseYaml(`[${'1,'.repeat(2e6)}]`)).toThrow('limit of 1 million');
});

test.each([']a: 1', 'a: 1\n- b', '- a\nb: 1', 'text\nb: 1'])('the first root refuses %j', (text) => {
  expect(() => parseFirstRoot(text)).toThrow();
});
