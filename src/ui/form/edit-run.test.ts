import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readValues } from '../../data/yaml/values.ts';
import { readTyped } from './controls/typed-text.ts';
import { EditRun } from './edit-run.ts';

const defaults = { discovery: { name: '' }, replicas: 1, debug: false, flags: { v: 4 }, labels: {}, hosts: [] };
const TOOLS = [
  { defaults, merge: 'deep', dialect: 'go' },
  { defaults, merge: 'top-level', dialect: 'python' },
];

const valuesText = ({ name, replicas, debug, key, host, level }, newline) =>
  `# Production

discovery: # by tag
  # Ask the platform team.
  name: ${name}   # since March
replicas:   ${replicas} # for the zones
debug: ${debug}

flags:
  v: ${level} # quiet
labels:
  # Who pays.
  ${key}: core # finance
  tier: web
hosts:
- '${host}' # old
- b.example
# The end.
`.replaceAll('\n', newline);

const START = { name: 'prod', replicas: '12', debug: true, key: 'team', host: 'a', level: '2' };
const typed = (typedAt, path, value, claimed = []) => ({ path, value, typedAt, claimed });

/** What each input sends for the text that it holds. */
const INPUTS = {
  name: (text) => typed('name', ['discovery', 'name'], readTyped('text', text)),
  replicas: (text) => typed('replicas', ['replicas'], readTyped('number', text)),
  level: (text) => typed('level', ['flags', 'v'], readTyped('number', text)),
  key: (text) => typed('key', ['labels'], { ...(text && { [text]: 'core' }), tier: 'web' }),
  host: (text) => typed('host', ['hosts'], [...(text ? [text] : []), 'b.example']),
};
const KEYS = { name: 'prod', replicas: '14', level: '14', key: 'tier', host: 'ab.' };
const LAST_KEY = { name: 'x', replicas: '1', level: '4', key: 'x', host: 'x' };

const visits = fc.array(
  fc.tuple(fc.constantFrom('debug', ...Object.keys(INPUTS)), fc.array(fc.nat(7), { maxLength: 8 })),
  { maxLength: 6 },
);

test.each(TOOLS)('whatever the keystrokes, only the bytes of the values change under $merge merging', (tool) => {
  fc.assert(
    fc.property(fc.constantFrom('\n', '\r\n'), visits, (newline, steps) => {
      const shown = { ...START };
      const run = new EditRun(tool, valuesText(shown, newline));
      const press = (input, text) => {
        shown[input] = text;
        run.edit(INPUTS[input](text));
      };
      for (const [input, strokes] of steps) {
        for (const stroke of strokes) {
          if (input === 'debug') {
            shown.debug = !shown.debug;
            run.edit({ path: ['debug'], value: shown.debug });
          } else {
            const key = KEYS[input][stroke];
            press(input, key ? shown[input] + key : stroke === 7 ? '' : shown[input].slice(0, -1));
          }
        }
      }
      // An input that was left empty, or on a repeated key, gets its last key only now.
      for (const input of Object.keys(INPUTS)) {
        if (['', 'tier'].includes(shown[input])) press(input, LAST_KEY[input]);
      }
      expect(run.text).toBe(valuesText(shown, newline));
    }),
    { seed: 1, numRuns: 120 },
  );
});

test.each(TOOLS)('an emptied field is unset under $merge merging', (tool) => {
  const run = new EditRun(tool, valuesText(START, '\n'));
  expect(readValues(run.edit(INPUTS.replicas('')), tool.dialect)).not.toHaveProperty('replicas');
  expect(readValues(run.edit(INPUTS.name('x')), tool.dialect)).not.toHaveProperty('replicas');
});

test.each([
  ['its default', { path: ['debug'], value: true }, { path: ['debug'], value: false }],
  ["the program's own", { path: ['x'], value: false, fallback: true }, { path: ['x'], value: true, fallback: true }],
])('a line that the form added goes again at %s', (_name, away, back) => {
  const run = new EditRun(TOOLS[0], '# Mine\r\n');
  for (const edit of [away, INPUTS.replicas('3'), back]) run.edit(edit);
  expect(run.text).toBe('# Mine\r\nreplicas: 3\r\n');
});

test('rows and a field that share a map keep each other', () => {
  const run = new EditRun(TOOLS[0], 'flags:\n  v: 2 # quiet\n  a: 1\n');
  for (const edit of [INPUTS.level(''), typed('row', ['flags'], { ab: 1 }, ['v']), INPUTS.level('3')]) run.edit(edit);
  expect(run.text).toBe('flags:\n  v: 3 # quiet\n  ab: 1\n');
});
