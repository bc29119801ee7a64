import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectSame, runOurs } from '../helm/compare.ts';
import { corpusPath, type Suite, sharedPath } from '../suite.ts';

export const suite: Suite = {
  name: 'Helm: the recorded cases of the cluster-autoscaler chart 9.43.2',
  tools: [],
  async run(report) {
    const cases = sharedPath('cases', 'cluster-autoscaler');
    const chart = corpusPath('cluster-autoscaler-9.43.2');
    if (!cases || !chart)
      return report.skip('the suite', 'needs the cases, and cluster-autoscaler-9.43.2 in the corpus');
    for (const name of readdirSync(cases)) {
      await report.check(name, () => {
        const path = (file: string): string => join(cases, name, file);
        const helm = existsSync(path('error.txt'))
          ? { error: readFileSync(path('error.txt'), 'utf8') }
          : { text: readFileSync(path('expected.yaml'), 'utf8') };
        expectSame(runOurs({ chart, valuesFiles: [path('values.yaml')], kubeVersion: '1.31.0' }), helm);
      });
    }
  },
};
