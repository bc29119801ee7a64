import assert from 'node:assert/strict';
import { CEL_ROWS } from '../../../src/kube/fixtures/cel-rules.ts';
import { toManifest } from '../../../src/kube/fixtures/samples.ts';
import { Judge } from '../kube/judge.ts';
import type { Suite } from '../suite.ts';

/** The newest of the libraries that the rows use came with this version. */
const MIN_MINOR = 34;

export const suite: Suite = {
  name: "CEL rules against the API server, on the unit tests' rows",
  tools: [],
  needsServer: true,
  async run(report) {
    const judge = await Judge.connect();
    const properties = Object.fromEntries(CEL_ROWS.map(({ schema }, index) => [`row${index}`, schema]));
    const version = { name: 'v1', served: true, storage: true };
    const crd = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'rows.example.org' },
      spec: {
        group: 'example.org',
        scope: 'Cluster',
        names: { kind: 'Row', plural: 'rows' },
        versions: [{ ...version, schema: { openAPIV3Schema: { type: 'object', properties } } }],
      },
    };
    try {
      if (judge.minor < MIN_MINOR) return report.skip('the suite', `it needs Kubernetes 1.${MIN_MINOR}`);
      const compiled = await judge.dryRun(crd);
      assert(compiled.accepted, compiled.message);
      await judge.define([toManifest(crd)]);
      for (const [index, { rule, self, answer }] of CEL_ROWS.entries()) {
        const object = { apiVersion: 'example.org/v1', kind: 'Row', metadata: { name: 'a' }, [`row${index}`]: self };
        const { accepted, message } = await judge.dryRun(object);
        const given = accepted || (message.includes('failed rule: ') ? false : 'failure');
        await report.check(`${rule} of ${JSON.stringify(self)}`, () =>
          assert.equal(given, answer, message || 'accepted'),
        );
      }
    } finally {
      await judge.close();
    }
  },
};
