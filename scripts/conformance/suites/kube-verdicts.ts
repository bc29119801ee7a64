import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Finding } from '../../../src/data/finding.ts';
import { checkManifest } from '../../../src/kube/check.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import { type Suite, sharedPath } from '../suite.ts';

interface Recorded {
  name: string;
  manifest: string;
  accepted: boolean;
  message: string;
  warnings: string[];
  alsoRejectedUnder?: object;
}

/** Refusals that come before validation, and so name no field path. */
const EARLY_REFUSALS: [RegExp, string][] = [
  [/converting YAML to JSON/, 'yaml-syntax'],
  [/kind not set/, 'not-an-object'],
  [/no matches for kind/, 'removed-api'],
  [/cannot unmarshal/, 'wrong-type'],
  [/unknown field/, 'unknown-field'],
  [/quantit(y's|ies)/, 'invalid-quantity'],
  [/illegal base64/, 'invalid-base64'],
  [/name may not be empty/, 'object-name'],
];

/** Whether the finding names a field that the server's refusal ends in. */
function namesSameField({ message }: Finding, refusal: string): boolean {
  return [...refusal.matchAll(/(?:is invalid: +|\* )([\w.[\]-]+):/g)].some(([, path = '']) => {
    const keys = path
      .toLowerCase()
      .replace(/\[\d+\]/g, '')
      .split(/[.[\]]+/)
      .filter(Boolean);
    // The server names some lists where a manifest has a single value, such as clusterIPs.
    const last = (keys.at(-1) ?? '').replace(/s$/, '');
    return message.toLowerCase().includes(last);
  });
}

export const suite: Suite = {
  name: 'Kubernetes checks against the recorded verdicts of kube-apiserver 1.34',
  tools: [],
  async run(report) {
    const file = sharedPath('cases', 'apiserver-1.34.jsonl');
    if (!file) return report.skip('the recorded verdicts', 'the cases are not there');
    for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
      const recorded: Recorded = JSON.parse(line);
      await report.check(recorded.name, () => {
        const { manifests, findings } = readManifests(recorded.manifest);
        findings.push(...manifests.flatMap((m) => checkManifest(m, { minor: 34, crds: [] })));
        const said = `${findings.map(({ rule, message }) => `${rule}: ${message}`).join(' ')} / ${recorded.message}`;
        const errors = findings.filter(({ severity }) => severity === 'error');
        if (recorded.accepted) {
          const warned = recorded.warnings.length > 0 || Boolean(recorded.alsoRejectedUnder);
          assert(!errors.length && warned === findings.length > 0, said);
        } else {
          const [, rule] = EARLY_REFUSALS.find(([pattern]) => pattern.test(recorded.message)) ?? [];
          const agrees = rule
            ? errors[0]?.rule === rule
            : errors.every((error) => namesSameField(error, recorded.message));
          assert(errors.length && agrees, said);
        }
      });
    }
  },
};
