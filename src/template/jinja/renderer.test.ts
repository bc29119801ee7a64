import { expect, onTestFinished, test, vi } from 'vitest';
import { formatPath } from '../../data/path.ts';
import { errorOf, HOST, scopeOf } from './fixtures/rows.ts';
import { Dict, List, Renderer, readVariables, Scope, scopeView, toJson } from './index.ts';

const scope = scopeOf(`
n: 3
map: {a: 1}
ref: '{{ absent }}'
secret: !vault |
  $ANSIBLE_VAULT;1.1;AES256
  6162
a: '{{ b }}'
b: '{{ a }}'
faulty: '{{ n | nosuch }}'
home: '{{ lookup("env", "HOME") }}'
`);

test.each([
  [
    'x\n {{ absent }}',
    { kind: 'undefined', message: "'absent' is undefined", field: ['absent'], span: { line: 2, column: 5 } },
  ],
  ['{{ map.b.c }}', { kind: 'undefined', message: 'map has no key "b"', field: ['map', 'b'] }],
  ['{{ ref }}', { message: "'absent' is undefined, which ref needs", field: ['absent'] }],
  ['{{ secret | default(1) }}', { message: expect.stringContaining('secret is encrypted'), field: ['secret'] }],
  ['{{ a }}', { message: expect.stringContaining('a → b → a'), field: ['a'] }],
  [
    '{{ n | to_jsno }}',
    {
      kind: 'unknown-function',
      message: expect.stringContaining('"to_json"?'),
      span: { file: 't.j2', line: 1, column: 8 },
    },
  ],
  ['#jinja2: trim_blocks: False\n{{ n is nosuch }}', { kind: 'unknown-function', span: { line: 2, column: 9 } }],
  ['{{ nosuch() }}', { kind: 'unknown-function', span: { line: 1, column: 4 } }],
  ['\n{{ faulty }}', { message: 'in faulty: there is no filter named "nosuch"', field: ['faulty'], span: { line: 2 } }],
  [
    '{{ lookup("pipe", "date") }}',
    { kind: 'unknown-function', message: expect.stringContaining('"pipe" is not available') },
  ],
  ['{{ n | indent }}', { kind: 'bad-argument', message: 'indent: expected a string, not an integer', field: ['n'] }],
  ['\n{% if n %}\n', { kind: 'syntax', message: '"if" is not closed with "endif"', span: { line: 2, column: 1 } }],
])('explains %j', (text, error) => {
  expect(errorOf(() => new Renderer().render({ name: 't.j2', text }, scope))).toMatchObject(error);
});

test.each([
  ['n > 2', true],
  ['{{ n > 3 }}', false],
  [List.of(['absent is defined', 'absent > 1']), false],
  ['secret is defined', true],
  [null, true],
])('the condition %j', (when, holds) => {
  expect(new Renderer().condition(when, scope).holds).toBe(holds);
});

test('a kept variable reports what it touched to every render', () => {
  for (const renderer of [new Renderer(), new Renderer()]) {
    expect(renderer.variable('home', scope).value).toBe('');
    renderer.evaluate('ref | default(map.a)', scope);
    expect([...renderer.environment]).toEqual(['HOME']);
    expect([...renderer.variables]).toEqual(expect.arrayContaining(['home', 'ref', 'absent', 'map']));
    expect(renderer.reads().map(formatPath)).toEqual(['home', 'map.a', 'ref', 'absent']);
  }
});

test('an unavailable lookup at the end of a long chain of variables is reported as itself', () => {
  const chain = Array.from({ length: 40 }, (_, index) => `v${index}: '{{ v${index + 1} }}'\n`).join('');
  const chained = scopeOf(`${chain}v40: '{{ lookup("pipe", "date") }}'`);
  expect(errorOf(() => new Renderer().variable('v0', chained))).toMatchObject({
    kind: 'unknown-function',
    field: ['v40'],
  });
});

test('a change in place does not outlast its render', () => {
  new Renderer().evaluate('map.update(a=2)', scope);
  expect(toJson(new Renderer().variable('map', scope).value)).toEqual({ a: 1 });
});

test.each(['(10 ** 30) | random', '"a" | password_hash("md5")', '"a" | vault("key")', 'lipsum(1)'])(
  '%s follows the seed of the host',
  (expression) => {
    const draw = (byte: number): unknown => {
      const renderer = new Renderer();
      const { value } = renderer.evaluate(expression, new Scope([], { ...HOST, seed: Uint8Array.of(byte) }));
      expect(renderer.usesSeed).toBe(true);
      return value;
    };
    expect(draw(1)).toBe(draw(1));
    expect(draw(1)).not.toBe(draw(2));
  },
);

test('vault salts another text differently under the same seed', () => {
  const salted = (text: string): unknown =>
    new Renderer().evaluate(`("${text}" | vault("key")).split()[1]`, scopeOf('')).value;
  expect(salted('a')).not.toBe(salted('b'));
});

test('the clock stands still for a seed', () => {
  const read = (byte: number, time: string): unknown => {
    vi.setSystemTime(time);
    const scope = new Scope([], { ...HOST, seed: Uint8Array.of(byte) });
    return new Renderer().evaluate('now() ~ " " ~ "%F" | strftime', scope).value;
  };
  onTestFinished(() => void vi.useRealTimers());
  expect(read(3, '2030-01-02T03:04:05.678Z')).toBe('2030-01-02 03:04:05.678000 2030-01-02');
  expect(read(3, '2031-01-01T00:00:00Z')).toBe('2030-01-02 03:04:05.678000 2030-01-02');
  expect(read(4, '2031-01-01T00:00:00Z')).toBe('2031-01-01 00:00:00 2031-01-01');
});

test("a view evaluates another host's variables in that host's scope", () => {
  const other = new Scope([readVariables('ip: "10.0.0.{{ n }}"\nn: 7')], HOST);
  const bound = scope.bind([['hostvars', { value: Dict.of([['node', scopeView(() => other)]]) }]]);
  expect(new Renderer().evaluate('hostvars.node.ip', bound).value).toBe('10.0.0.7');
});
