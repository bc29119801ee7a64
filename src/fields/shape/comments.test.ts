import { expect, test } from 'vitest';
import { readAnnotations } from './comments.ts';
import { readExamples } from './examples.ts';

const LONG = 'This first line is long enough to have been wrapped by its writer';

test.each([
  ['joins wrapped lines', `# ${LONG} and\n# Kubernetes goes on.`, `${LONG} and Kubernetes goes on.`],
  ['keeps paragraphs', '# One.\n#\n# Two.', 'One.\n\nTwo.'],
  ['keeps a list', '# -- One of:\n# - `a` is quick\n# - `b` is safe', 'One of:\n\n- `a` is quick\n- `b` is safe'],
  ['keeps fenced code', '# -- Run:\n# ```\n# a: 1\n# ```', 'Run:\n\n```\na: 1\n```'],
  ['breaks behind a short line', '# Service type\n# NodePort, or else', 'Service type  \nNodePort, or else'],
  ['breaks before a new sentence', `# ${LONG}\n# If set, it wins.`, `${LONG}  \nIf set, it wins.`],
  ['leaves out an example', '# The hosts. Example:\n# x:\n#   - a', 'The hosts.'],
  ['is not that of a key that is commented out', '# The label of the job.\n# jobLabel: a', undefined],
])('help %s', (_name, comment, want) => {
  for (const lineEnd of ['\n', '\r\n']) {
    const text = `${comment}\nx: ""\n`.replaceAll('\n', lineEnd);
    expect(readAnnotations([{ prefix: [], text }]).get('x').help).toBe(want);
  }
});

test.each([
  ['right below the key', 'x: []\n# - a', ['a']],
  ['indented below the key', 'x: {}\n  # Limits are wise.\n  # cpu: 1', { cpu: 1 }],
  ['above the key, under its name', '# x:\n#   a: 1\nx: {}', { a: 1 }],
  ['above the key, announced', '# For example:\n# - a\nx: []', ['a']],
  ['a list behind prose', 'x: []\n# This one is needed on old nodes.\n# - name: a\n\nz: 1', [{ name: 'a' }]],
  ['a map that is called one', 'x: {}\n# An example of a zone\n# zone: a\n\nz: 1', { zone: 'a' }],
  ['never a sibling', 'x: {}\n# The port on each node\n# nodePort: 1\n\nz: 1', undefined],
  ["never the next key's", 'x: []\n# Its hosts, for example:\n# - a\nz: []', undefined],
  ['never of another type', 'x: []\n# a: 1', undefined],
  ['never broken YAML', 'x: []\n# - a: [', undefined],
])('an example is %s', (_name, text, want) => {
  expect(readExamples([{ prefix: [], text: `${text}\n` }], 'go').get('x')).toEqual(want);
});
