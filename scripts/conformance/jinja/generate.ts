/** Seeded expressions and values for comparing with Ansible. Most are well typed; some are not, to compare errors. */
import fc from 'fast-check';

type Kind = 'text' | 'number' | 'list' | 'dict' | 'test';

const WORDS = [
  ..."a B ab Ab-c 1 10 007 1.5 1e3 0x1f yes no y null True ~ = é ß 😀 a,b a:b a.b/c -x #c * ? [1] {} it's 2001-01-01 1.2.3 v1.10".split(
    ' ',
  ),
  ...[
    '',
    ' ',
    ' a ',
    'a b',
    'a: b',
    'a\nb',
    'a\n',
    '\n a',
    'a\tb',
    '"q"',
    '\\',
    '- a',
    'a  #b',
    'some more words to fill the line up '.repeat(3),
  ],
];

/** `T`, `N`, `L`, `D` and `B` stand for a text, a number, a list, a dict and a boolean; `X` for any of them. */
const FORMS: Record<Kind, string> = {
  text: `X | string; X ~ X; T + T; T * 2; T | upper; T | title; T | capitalize; T | trim; T[1:]; T[::-1]; T[-1]; T | replace(T, T);
    L | join(T); T | indent(2); T | indent(1, true, true); T | center(7); T | quote; T | b64encode; T | b64encode | b64decode;
    T | hash('md5'); T | urlencode; T | urldecode; T | basename; T | dirname; T | normpath; T | regex_escape; T | truncate(9); T | comment;
    X | to_json; X | to_nice_json; X | to_yaml; X | to_nice_yaml; X | to_nice_yaml(indent=2, width=20); X | to_yaml(width=30);
    T | regex_replace(R, '<\\\\g<0>>'); T | regex_search(R); '%5s|%r' % (X, T); '%d %.2f %g %e' % (N, N, N, N); '{:>8.3f} {}'.format(N, X);
    T.title(); T.strip(T); T.zfill(5); T.swapcase(); T | wordwrap(9); T | default(T, true); B | ternary(T, T); T if B else T`,
  number: `N + N; N - N; N * N; N / N; N // N; N % N; N ** 2; -N; X | int; X | float; N | abs; N | round; N | round(1); N | round(1, 'floor');
    T | length; L | length; D | length; T.find(T); T.count(T); T | wordcount; [N, N, N] | sum; [N, N] | max; L | min`,
  list: `[X, X]; [T, T, T]; [N, N]; L + L; L[1:]; L[::2]; L | sort; L | reverse; L | unique; L | flatten; L | select; L | reject('string');
    L | map('string'); L | batch(2); L | slice(2); L | zip(L); L | product(L); T | list; T.split(); T.split(T); T.rsplit(none, 1); T.splitlines();
    T | regex_findall(R); D | dictsort; D | dict2items; D.values() | list; D | list; [T, T] | union([T]) | sort(case_sensitive=true)`,
  dict: `{T: X}; {T: X, T: X}; dict(a=X); D | combine(D); D | combine(D, recursive=true, list_merge='append'); D | dict2items | items2dict;
    D | to_json | from_json; D | to_nice_yaml | from_yaml`,
  test: `X == X; N < N; T < T; L <= L; X in L; T in T; T in D; not X; X and X; X or X; X | bool; X is string; X is number; X is sequence;
    X is mapping; X is truthy; N is odd; T is lower; T is search(R); T is match(R); T is version(T, '<'); T.startswith(T); T.isalnum()`,
};
const LETTERS: Record<string, Kind> = { T: 'text', N: 'number', L: 'list', D: 'dict', B: 'test' };
const KINDS = Object.values(LETTERS);

const word = fc.constantFrom(...WORDS);
const number = fc.constantFrom(
  '0',
  '1',
  '2',
  '7',
  '-3',
  '0.0',
  '2.5',
  '-0.75',
  '0.1',
  '1.0e+20',
  '1.5e-07',
  '123456789012',
);
const yamlText = word.map((text) => JSON.stringify(text));

const yamlValue: fc.Memo<string> = fc.memo((depth) =>
  depth <= 1
    ? fc.oneof(yamlText, yamlText, number, fc.constantFrom('null', 'true'))
    : fc.oneof(yamlValue(1), yamlList(depth), yamlDict(depth)),
);

function yamlList(depth: number): fc.Arbitrary<string> {
  return fc.array(yamlValue(depth - 1), { maxLength: 4 }).map((items) => `[${items.join(', ')}]`);
}

function yamlDict(depth: number): fc.Arbitrary<string> {
  return fc
    .uniqueArray(fc.tuple(yamlText, yamlValue(depth - 1)), { maxLength: 4, selector: ([key]) => key })
    .map((pairs) => `{${pairs.map((pair) => pair.join(': ')).join(', ')}}`);
}

const atom = fc.constantFrom(...'a b . \\w \\d \\s \\W [a-c] [^a] (a|ab) (.) (?:b|) (\\w*) (?:a|\\d)'.split(' '));
const piece = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(atom, fc.constantFrom('', '', '*', '+', '?', '*?', '{1,2}')).map((parts) => parts.join('')),
  },
  fc.constantFrom('^', '$', '\\b', '|', '(?=a)', '(?<!a)', '(.)\\1'),
);
const pattern = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => JSON.stringify(pieces.join('')));

const LEAVES: Record<Kind, fc.Arbitrary<string>> = {
  text: fc.oneof(yamlText, fc.constant('text')),
  number: fc.oneof(
    number.map((written) => `(${written})`),
    fc.constant('number'),
  ),
  list: fc.constantFrom('list', 'words'),
  dict: fc.constant('mapping'),
  test: fc.constantFrom('true', 'false', 'none'),
};

const cache = new Map<string, fc.Arbitrary<string>>();

function operand(letter: string, depth: number): fc.Arbitrary<string> {
  if (letter === 'R') return pattern;
  const any = fc.oneof(...KINDS.map((kind) => expression(kind, depth)));
  const kind = LETTERS[letter];
  return kind ? fc.oneof({ weight: 20, arbitrary: expression(kind, depth) }, any) : any;
}

function expression(kind: Kind, depth: number): fc.Arbitrary<string> {
  if (depth === 0) return LEAVES[kind];
  const filled = (form: string): fc.Arbitrary<string> => {
    const parts = form
      .split(/\b([TNLDBXR])\b/)
      .map((part, index) => (index % 2 ? operand(part, depth - 1) : fc.constant(part)));
    return fc.tuple(...parts).map((texts) => `(${texts.join('')})`);
  };
  const known =
    cache.get(kind + depth) ??
    fc.oneof(LEAVES[kind], { weight: 3, arbitrary: fc.oneof(...FORMS[kind].split(/;\s+/).map(filled)) });
  cache.set(kind + depth, known);
  return known;
}

/** Each batch has values of its own. `held` and its kin hold expressions, to compare what a variable turns them into. */
export function generateBatches(
  seed: number,
  count: number,
  size: number,
): { variables: string; templates: string[] }[] {
  const held = fc.array(operand('X', 1), { minLength: 5, maxLength: 5 });
  const values = fc.record({
    text: yamlText,
    number,
    list: yamlList(3),
    mapping: yamlDict(4),
    words: fc.array(yamlText, { maxLength: 4 }).map((items) => `[${items}]`),
  });
  const expressions = fc.array(fc.oneof(operand('X', 1), operand('X', 2), operand('T', 2)), {
    minLength: size,
    maxLength: size,
  });
  return fc
    .sample(fc.tuple(values, held, expressions), { seed, numRuns: count, unbiased: true })
    .map(([named, heldOnes, printed]) => {
      const references = heldOnes.map((text, index) => [`held${index}`, JSON.stringify(`{{ ${text} }}`)]);
      return {
        variables: [...Object.entries(named), ...references].map((pair) => pair.join(': ')).join('\n'),
        templates: [...printed, ...references.map(([name]) => name)].map((text) => `{{ [${text}] }}`),
      };
    });
}
