import { equal } from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { ansibleFormat } from '../../../src/formats/ansible/format.ts';
import { inputOf, readRoles } from '../ansible/support.ts';
import { corpusPath, type Suite, sharedPath } from '../suite.ts';

export const suite: Suite = {
  name: 'Ansible: templates of Kubespray v2.31.0 against their recorded digests',
  tools: [],
  async run(report) {
    const table = sharedPath('cases', 'kubespray.tsv');
    const checkout = corpusPath('kubespray');
    if (!table || !checkout)
      return report.skip('the suite', 'needs the recorded cases, and kubespray in ADDONSMITH_CORPUS');
    const files = readRoles(checkout);
    for (const row of readFileSync(table, 'utf8').trim().split('\n').slice(1)) {
      const [path = '', digest] = row.split('\t');
      await report.check(path, () => {
        const addon = ansibleFormat.load(ansibleFormat.select(files, path), path, path);
        const { parts } = addon.render(inputOf([], addon.defaultKubeVersion));
        equal(
          createHash('sha256')
            .update(parts.map(({ text }) => text).join(''))
            .digest('hex'),
          digest,
        );
      });
    }
  },
};
