import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chartFiles, type RecordedCase } from '../../../src/formats/helm/fixtures/cases.ts';
import type { Case } from './compare.ts';

/** Writes a small chart and its values to a temporary folder, for as long as `use` runs. */
export function withScratchChart<T>(row: Omit<RecordedCase, 'name'>, use: (testCase: Case) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-helm-'));
  try {
    const chart = join(folder, 'app');
    const values = join(folder, 'values.yaml');
    writeFileSync(values, row.values ?? '');
    for (const [path, text] of Object.entries(chartFiles(row))) {
      mkdirSync(dirname(join(chart, path)), { recursive: true });
      writeFileSync(join(chart, path), text);
    }
    return use({ chart, valuesFiles: [values], set: row.set, kubeVersion: row.kubeVersion ?? '1.34.0' });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
