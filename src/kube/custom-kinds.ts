import { CustomValidator } from './api/custom-resource.ts';
import type { Fault } from './api/fault.ts';
import type { Cursor } from './cursor.ts';
import { deprecatedApi, notChecked, unknownApi, type Violation } from './kinds.ts';

const DRY_RUN = 'Check it with kubectl apply --dry-run=server.';

/** Checks a custom resource's version against its CRD, and adds any violations of the CRD's schema to `faults`. */
export function judgeCustom(
  root: Cursor,
  definition: Cursor,
  { version, minor, faults }: { version: string; minor: number; faults: Fault[] },
): Violation[] {
  const at = root.at('apiVersion');
  const served = definition.all('versions.*').filter((entry) => entry.at('served').filled);
  const entry = served.find((candidate) => candidate.at('name').text === version);
  if (!entry && (definition.at('versions').filled || definition.at('version').text !== version)) {
    const fix = `Use a version that it serves: ${served.map((other) => other.at('name').text).join(', ')}.`;
    return [{ rule: unknownApi, problem: { at, message: 'is not served by its CustomResourceDefinition', fix } }];
  }
  const schema = entry?.at('schema.openAPIV3Schema').value ?? definition.at('validation.openAPIV3Schema').value;
  const isBeta = definition.parent.at('apiVersion').text.endsWith('v1beta1');
  const validator = new CustomValidator(minor, faults);
  validator.validate(root, schema, {
    isResource: true,
    keepUnknown: isBeta && definition.at('preserveUnknownFields').value !== false,
  });
  if ((entry?.at('subresources.status') ?? definition.at('subresources.status')).exists) {
    // If the CRD has a status subresource, the server discards `status` before it validates.
    const kept = faults.splice(0).filter((fault) => fault.at.path[0] !== 'status' || fault.kind === 'unknown');
    for (const fault of kept) faults.push(fault);
  }
  const unchecked = new Map(
    faults.filter(({ kind }) => kind === 'cel-unchecked').map((fault) => [fault.message, fault]),
  );
  const verdicts = [...unchecked.values()].map(
    (fault): Violation => ({ rule: notChecked, problem: { ...fault, fix: DRY_RUN } }),
  );
  if (!schema || validator.exhausted) {
    const message = `is not checked: the schema of its CustomResourceDefinition is ${schema ? 'too involved' : 'missing'}`;
    verdicts.push({
      rule: notChecked,
      problem: { at: root, message, fix: DRY_RUN },
    });
  }
  if (entry?.at('deprecated').filled) {
    const fix = entry.at('deprecationWarning').text || 'Use a later version.';
    verdicts.push({
      rule: deprecatedApi,
      problem: { at, message: 'is deprecated by its CustomResourceDefinition', fix },
    });
  }
  return verdicts;
}
