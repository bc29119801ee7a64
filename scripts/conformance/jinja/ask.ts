import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Answer, FILES_FOLDER, type Registry } from '../../../src/template/jinja/fixtures/rows.ts';

export interface Batch {
  /** As YAML. */
  variables: string;
  templates: string[];
}

interface Reply {
  /** Undefined for a template that needs something which is not installed. */
  answers: (Answer | undefined)[][];
  registry: Registry;
  missing: string[];
}

/**
 * Each optional dependency of ansible-core, with a pattern for the templates that need it and a probe that renders only
 * if it is installed.
 */
const EXTRAS = [
  { name: 'ansible.utils with netaddr', usedBy: /ansible\.utils/, probe: '{{ "::1" | ansible.utils.ipaddr }}' },
  {
    name: 'community.general with jmespath',
    usedBy: /community\.general|json_query/,
    probe: '{{ 1 | json_query("@") }}',
  },
  {
    name: 'an ansible.utils whose subnet tests work on this Python',
    usedBy: /utils\.(in_\w*network|\w+net_of)/,
    probe: '{{ "yes" if "10.0.0.1" is ansible.utils.in_network "10.0.0.0/8" }}',
  },
  { name: 'passlib', usedBy: /password_hash/, probe: '{{ "a" | password_hash("md5") }}' },
  {
    name: 'a bcrypt that passlib can use',
    usedBy: /bcrypt|blowfish/,
    probe: '{{ "a" | password_hash("bcrypt", rounds=4) }}',
  },
];

/** What real Ansible prints for each template of each batch, from one run. */
export function askAnsible(batches: readonly Batch[]): Reply {
  const { answers, registry } = runProbe([
    { variables: '{}', templates: EXTRAS.map(({ probe }) => probe) },
    ...batches,
  ]);
  const missing = EXTRAS.filter((_, index) => !answers[0]?.[index]);
  const canRender = (template: string): boolean => !missing.some(({ usedBy }) => usedBy.test(template));
  return {
    answers: batches.map(({ templates }, index) =>
      templates.map((template, row) => (canRender(template) ? answers[index + 1]?.[row] : undefined)),
    ),
    registry,
    missing: missing.map(({ name }) => name),
  };
}

function runProbe(batches: readonly Batch[]): Omit<Reply, 'missing'> {
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-jinja-'));
  const args = {
    questions: join(folder, 'questions.json'),
    answers: join(folder, 'answers.json'),
    files: FILES_FOLDER,
  };
  try {
    writeFileSync(args.questions, JSON.stringify(batches));
    execFileSync('ansible', ['localhost', '-c', 'local', '-m', 'probe', '-a', JSON.stringify(args)], {
      env: {
        ...process.env,
        ANSIBLE_ACTION_PLUGINS: import.meta.dirname,
        PYTHONDONTWRITEBYTECODE: '1',
        LC_ALL: 'C.UTF-8',
        TZ: 'UTC',
      },
      stdio: ['ignore', 'pipe', 'pipe'],
      maxBuffer: 2 ** 28,
    });
    return JSON.parse(readFileSync(args.answers, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
