import { strictEqual } from 'node:assert';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { layersOf } from '../../../src/data/layer.ts';
import { expectSameObjects, openKops, readRecorded, readText, renderKops, STAMPED_VERSION } from '../kops/objects.ts';
import { type Suite, sharedPath } from '../suite.ts';

const BUILTIN = join(import.meta.dirname, '../../../src/addons/kops-controller');
const LINES = { '1.24': '1.24.0-alpha.2', '1.36': STAMPED_VERSION };

export const suite: Suite = {
  name: 'kOps: the recorded cases of kops-controller',
  tools: [],
  async run(report) {
    const original = sharedPath('originals', 'kops-controller.yaml.template');
    for (const [line, version] of Object.entries(LINES)) {
      const cases = sharedPath('cases', `kops-controller-${line}`);
      if (!cases || !original) return report.skip('the suite', 'needs the cases and the original template');
      for (const name of readdirSync(cases)) {
        const files = [readText(join(cases, name, 'values.yaml'))];
        const recorded = readRecorded(join(cases, name, 'expected.yaml'));
        await report.check(`the built-in, ${line}, ${name}`, () =>
          expectSameObjects(renderKops(openKops(BUILTIN), layersOf(files, [`kopsVersion=${version}`])), recorded),
        );
        if (line !== '1.24') continue;
        await report.check(`the original, byte for byte, ${name}`, () =>
          strictEqual(renderKops(openKops(original), files), recorded),
        );
      }
    }
  },
};
