import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Answer, FILES_FOLDER } from '../../../src/template/jinja/fixtures/rows.ts';

export interface Batch {
  /** As YAML. */
  variables: string;
  templates: string[];
}

/** What real Ansible prints for each template of each batch, from one run. */
export function askAnsible(batches: readonly Batch[]): Answer[][] {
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

/** A template that only renders where the collection `ansible.utils` and Python's netaddr are installed. */
export const UTILS_PROBE = '{{ "::1" | ansible.utils.ipaddr }}';
