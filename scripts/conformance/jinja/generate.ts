/** Seeded templates and values for comparing with Ansible. Most are well typed; some are not, to compare errors. */
import fc from 'fast-check';
import type { Batch } from './ask.ts';
import { FORMS, type Kind, STATEMENTS } from './forms.ts';
import { LEAVES, LITERALS, VARIABLES } from './leaves.ts';

const COMMON_KINDS: Kind[] = ['T', 'N', 'L', 'D', 'B'];
/** A string in a set would make its order random, and an attribute that a constant lacks stops Jinja's compiler. */
const ALWAYS_TYPED = ['S', 'M', 'P', 'Y'];
const HEADERS = [
  '',
  '',
  '#jinja2: lstrip_blocks: True\n',
  '#jinja2: trim_blocks: False\n',
  "#jinja2: line_statement_prefix: '%', line_comment_prefix: '##'\n",
];
const GAPS = ['', '', 'x', ' ', '\n', '\n  ', ' y\n\n', '\t', '\r\n', '\n % set a = 5\n', ' ## z\n'];

const cache = new Map<string, fc.Arbitrary<string>>();

function cached(key: string, make: () => fc.Arbitrary<string>): fc.Arbitrary<string> {
  const known = cache.get(key) ?? make();
  cache.set(key, known);
  return known;
}

function joined(...parts: fc.Arbitrary<string>[]): fc.Arbitrary<string> {
  return fc.tuple(...parts).map((texts) => texts.join(''));
}

function filled(form: string, fill: (letter: string) => fc.Arbitrary<string>): fc.Arbitrary<string> {
  return joined(
    ...form.split(/(?<![%'\w])([A-Z])(?!\w)/).map((part, index) => (index % 2 ? fill(part) : fc.constant(part))),
  );
}

/** Now and then an operand is of another kind than its place calls for. */
function operand(letter: string, depth: number): fc.Arbitrary<string> {
  return cached(`operand ${letter}${depth}`, () => {
    if (letter in LITERALS) return LITERALS[letter as keyof typeof LITERALS];
    const any = fc.oneof(...COMMON_KINDS.map((kind) => expression(kind, depth)));
    if (ALWAYS_TYPED.includes(letter)) return expression(letter as Kind, depth);
    return letter === 'X' ? any : fc.oneof({ weight: 30, arbitrary: expression(letter as Kind, depth) }, any);
  });
}

function composed(forms: readonly string[], depth: number): fc.Arbitrary<string> {
  return fc.oneof(...forms.map((form) => filled(`(${form})`, (letter) => operand(letter, depth - 1))));
}

function expression(kind: Kind, depth: number): fc.Arbitrary<string> {
  if (depth === 0) return LEAVES[kind];
  return cached(kind + depth, () => fc.oneof(LEAVES[kind], { weight: 2, arbitrary: composed(FORMS[kind], depth) }));
}

/** Statements with text between them, and whitespace control on some of their tags. */
function body(depth: number): fc.Arbitrary<string> {
  return cached(`body ${depth}`, () => {
    const gap = fc.constantFrom(...GAPS);
    if (depth === 0) return gap;
    const sign = fc.constantFrom('', '', '', '', '-', '+');
    const fill = (letter: string): fc.Arbitrary<string> =>
      letter === 'O' ? sign : letter === 'Z' ? body(depth - 1) : expression(letter === 'X' ? 'T' : (letter as Kind), 0);
    const statement = fc.oneof(
      ...STATEMENTS.map((form) => filled(form.replace(/\{[%#]/g, '$& O').replace(/[%#]\}/g, 'O$&'), fill)),
    );
    const tightened = statement.map((text) => text.replace(/(\{[%#]) ([-+]? )/g, '$1$2'));
    return joined(
      gap,
      fc.array(joined(tightened, gap), { minLength: 1, maxLength: 3 }).map((all) => all.join('')),
    );
  });
}

function several(arbitrary: fc.Arbitrary<string>, length: number): fc.Arbitrary<string[]> {
  return fc.array(arbitrary, { minLength: length, maxLength: length });
}

/**
 * Generates batches of templates, each with its own variables. The variables `held0`, `held1` and so on hold
 * expressions, which tests how Ansible types a templated variable.
 */
export function generateBatches(seed: number, count: number): Batch[] {
  const forms = Object.values(FORMS).flat();
  const held = several(
    operand('X', 1).filter((text) => !/ansible\.|community\.|json_query|password_hash/.test(text)),
    5,
  );
  const expressions = several(fc.oneof(composed(forms, 1), composed(forms, 2)), 80);
  const statements = several(
    joined(fc.constantFrom(...HEADERS), fc.constant("{% set ns = namespace(v='') %}"), body(3)),
    15,
  );
  return fc
    .sample(fc.tuple(VARIABLES, held, expressions, statements), { seed, numRuns: count, unbiased: true })
    .map(([named, heldOnes, printed, whole]) => {
      const references = heldOnes.map((text, index) => [`held${index}`, JSON.stringify(`{{ ${text} }}`)]);
      return {
        variables: [...Object.entries(named), ...references].map((pair) => pair.join(': ')).join('\n'),
        templates: [...[...printed, ...references.map(([name]) => name)].map((text) => `{{ [${text}] }}`), ...whole],
      };
    });
}
