import { rejects } from 'node:assert/strict';
import { objectsIn, previewedObjects, runTool, sameObjects } from '../export/objects.ts';
import { withWorkbench } from '../export/projects.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'helmfile: template on an export gives the previewed objects',
  tools: ['helmfile', 'helm', 'kustomize', 'docker-registry'],
  run: (report) =>
    withWorkbench(report, async (bench) => {
      for (const sample of bench.samples) {
        const out = `${sample.folder}-helmfile`;
        const env = { ...bench.env, HELMFILE_UPGRADE_NOTICE_DISABLED: 'true' };
        const template = (...args: string[]): Promise<string> =>
          runTool(env, out, 'helmfile', ...args, 'template', '--include-crds');
        for (const environment of Object.keys(sample.environments)) {
          await report.check(`${sample.name} ${environment}`, async () => {
            await bench.addonsmith('export', sample.folder, '--to', 'helmfile', '-o', out);
            const printed = await template(...(environment ? ['-e', environment] : []));
            sameObjects(objectsIn(printed), await previewedObjects(bench, sample, environment));
          });
        }
        if (!('' in sample.environments)) {
          await report.check(`${sample.name}, without -e`, () => rejects(template(), /Choose an environment with -e/));
        }
      }
    }),
};
