import { strictEqual } from 'node:assert';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import schema from '../../../src/addons/cluster-autoscaler/values.schema.json' with { type: 'json' };
import { compareLive } from '../helm/compare.ts';
import { corpusPath, type Suite, sharedPath } from '../suite.ts';

const chart = join(import.meta.dirname, '../../../src/addons/cluster-autoscaler');

export const suite: Suite = {
  name: 'cluster-autoscaler: the built-in under live Helm, byte for byte',
  tools: ['helm'],
  async run(report) {
    const folder = mkdtempSync(join(tmpdir(), 'addonsmith-'));
    const same = (name: string, valuesFiles: string[], kubeVersion: string): Promise<void> =>
      report.check(name, async () => strictEqual(await compareLive({ chart, valuesFiles, kubeVersion }), 'same'));
    try {
      for (const { id, values } of schema['x-presets']) {
        writeFileSync(join(folder, id), JSON.stringify(values));
        for (const version of ['1.17.0', '1.36.0']) await same(`${id} on ${version}`, [join(folder, id)], version);
      }
      const publicValues = corpusPath('cluster-autoscaler-9.43.2', 'values.yaml');
      if (publicValues)
        await same("the public chart's whole values file", [publicValues, join(folder, 'eks')], '1.31.0');
      else report.skip("the public chart's whole values file", 'needs cluster-autoscaler-9.43.2 in the corpus');
    } finally {
      rmSync(folder, { recursive: true });
    }
    const cases = sharedPath('cases', 'cluster-autoscaler');
    if (!cases) return report.skip('the values of the recorded cases', 'needs the cases');
    for (const name of readdirSync(cases)) {
      await report.check(name, async () => {
        await compareLive({ chart, valuesFiles: [join(cases, name, 'values.yaml')], kubeVersion: '1.31.0' });
      });
    }
  },
};
