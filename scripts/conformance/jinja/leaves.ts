/** The awkward values that generated templates start from. */
import fc from 'fast-check';
import type { Kind } from './forms.ts';

const WORDS = [
  ..."a B ab Ab-c 1 10 007 1.5 1e3 0x1f yes no y null True ~ = é ß 😀 a,b a:b a.b/c -x #c * ? [1] {} it's 2001-01-01 1.2.3 v1.10 /a/../b C:/d.e <b>&amp; &copy x&#65; www.a.com http://a.b:1/c?d urn:a 2K ǅ İ".split(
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
  fc.constantFrom('^', '$', '\\b', '|', '(?=a)', '(?<!a)', '(a)?(?(1)b|.)', '(.)\\1'),
);
const pattern = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => JSON.stringify(pieces.join('')));

function oneOf(words: string): fc.Arbitrary<string> {
  return fc.constantFrom(...words.split(/\s+/));
}

function quoted(texts: fc.Arbitrary<string>): fc.Arbitrary<string> {
  return texts.map((text) => JSON.stringify(text));
}

function listOf(item: fc.Arbitrary<string>): fc.Arbitrary<string> {
  return fc.array(item, { maxLength: 4 }).map((items) => `[${items.join(', ')}]`);
}

const address = fc
  .tuple(
    oneOf(`10.0.0.0 10.0.0.5 10.0.1.255 192.168.1.1 8.8.8.8 127.0.0.1 224.0.0.1 100.64.0.1 0.0.0.0 255.255.255.0 0.0.0.255 255.255.255.255 240.0.0.1
      :: ::1 fd00:: fd00::5 FE80::1 2001:db8:0:0:1::1 2001::9 2002:a00:1:: ::ffff:10.0.0.1 ::1.2.3.4 ff02::1 2600:1::ff 4000::1 167772161 10.0.0 010.0.0.1 host`),
    fc.constantFrom('', '', '', '', '/0', '/8', '/24', '/30', '/31', '/32', '/64', '/127', '/255.255.0.0'),
  )
  .map((parts) => parts.join(''));

const record = fc
  .tuple(yamlText, number, oneOf('red Red blue'), listOf(yamlText), fc.constantFrom('', ', admin: true'))
  .map(([name, age, team, keys, more]) => `{name: ${name}, age: ${age}, team: ${team}, keys: ${keys}${more}}`);

const timeCode = fc
  .tuple(fc.constantFrom('', '', '', '-', '_', '^', '5'), fc.constantFrom(...'aAbBcCdDeFgGhHIjklmMpPrRSTuUVwWxXyY'))
  .map((parts) => `%${parts.join('')}`);

const queryStep = fc.constantFrom(
  ...`[*]; [*].name; [].keys[]; [0]; [-1].age; [1:]; [::-1]; *; a; "a b"; @; [?age > \`1\`]; [?team == 'red' || admin].[name, age]; [?!admin && name < 'b'].{n: name, k: keys[0]};
    [?team==\`blue\`]; [?contains(keys, 'a')]; length(@); keys(@); values(@); sort(@); sort_by(@, &name); max_by(@, &age); min(@); sum([].age); avg([].age); map(&type(@), @);
    join('-', [].name); reverse(@); to_string(@); [].to_number(name); [].[abs(age), ceil(age), floor(age)]; not_null(a, [0], 'none'); merge([0], [1]); to_array(@);
    [?starts_with(name, 'a') || ends_with(team, 'd')]; [0] == [1]; [?age != \`0\`]`.split(/;\s+/),
);

export const VARIABLES = fc.record({
  text: yamlText,
  number,
  list: yamlList(3),
  mapping: yamlDict(4),
  settings: yamlDict(2),
  words: listOf(yamlText),
  records: listOf(record),
  day: oneOf('2024-02-29 2021-01-03 1999-12-31'),
  instant: oneOf('2024-12-30T00:00:00 2001-12-14t21:59:43.10 1969-7-20T2:56:15.1234567'),
  zoned: oneOf('2023-01-01T12:00:00Z 2001-12-14T21:59:43-05:00 2010-06-01T00:00:00.5+5:30'),
});

export const LEAVES: Record<Kind, fc.Arbitrary<string>> = {
  T: fc.oneof({ weight: 3, arbitrary: yamlText }, fc.constant('text')),
  N: fc.oneof({ weight: 3, arbitrary: number.map((written) => `(${written})`) }, fc.constant('number')),
  I: oneOf('(0) (1) (2) (2) (3) (5) (8) (-1) (-3)'),
  L: oneOf('list words'),
  W: fc.constant('words'),
  S: listOf(oneOf('0 1 7 8 9 16 33 -1 -2 100 8080 2.5')),
  D: fc.constant('mapping'),
  B: oneOf('true false none'),
  A: quoted(address),
  H: quoted(
    oneOf(
      '1a:2b:3c:4d:5e:6f 00-0C-29-01-02-03 1a2b.3c4d.5e6f 0:1:2:a:b:c 1A2B3C4D5E6F 1a2b3c:4d5e6f 00:00:00:00:00:00 42 1a:2b:3c host',
    ),
  ),
  M: oneOf('day instant instant zoned'),
  P: fc.constantFrom(
    '(instant - instant.replace(year=2000, minute=7))',
    '(day.replace(day=1) - day)',
    '(zoned - zoned)',
  ),
  Y: yamlText.map((text) => `${text}.encode()`),
  K: yamlText.map((text) => `(${text} | safe)`),
  U: fc.constant('records'),
  V: quoted(oneOf('1.2 1.2.0 1.10.3 v1.2.3 1.2.3-rc.1 1.2.3+b 1.2a1 1.2.post1 2 1.02')),
};

export const LITERALS = {
  R: pattern,
  F: quoted(
    fc
      .array(fc.oneof({ weight: 8, arbitrary: timeCode }, oneOf('%f %z %Z %% %q')), { minLength: 1, maxLength: 4 })
      .map((codes) => codes.join(' ')),
  ),
  Q: quoted(fc.array(queryStep, { minLength: 1, maxLength: 2 }).map((steps) => steps.join(' | '))),
  G: quoted(
    oneOf(`address address/prefix bool broadcast cidr host hostmask int ip/prefix ip_netmask net netmask network subnet network_netmask network_wildcard
      prefix size size_usable type version first_usable last_usable range_usable next_usable previous_usable peer loopback link-local multicast unicast
      private public ipv4 ipv6 6to4 revdns wrap`),
  ),
};
