import type { FaultKind } from '../api/fault.ts';
import type { Check } from './check.ts';

function faultsOf(kind: FaultKind): Check['run'] {
  return ({ faults }) => faults.filter((fault) => fault.kind === kind);
}

export const DECODING_CHECKS: Check[] = [
  {
    id: 'wrong-type',
    severity: 'error',
    summary: 'Every value has the type of its field, after YAML 1.1 has read it.',
    fix: 'Write a value of that type.',
    run: faultsOf('type'),
  },
  {
    id: 'invalid-quantity',
    severity: 'error',
    summary: 'A quantity is a number with one of the suffixes that Kubernetes knows.',
    fix: 'Write a number with an optional suffix, such as 0.5, 100m, 64Mi or 1G.',
    run: faultsOf('quantity'),
  },
  {
    id: 'invalid-base64',
    severity: 'error',
    summary: 'Binary fields, such as the `data` of a Secret and `caBundle`, are padded base64.',
    fix: 'Encode it as base64. A Secret also takes plain text under stringData.',
    run: faultsOf('base64'),
  },
  {
    id: 'unknown-field',
    severity: 'error',
    summary: 'Every field exists in the target version, or in the schema of its CRD.',
    fix: 'Check its spelling and indentation, or remove it.',
    run: faultsOf('unknown'),
  },
  {
    id: 'unknown-empty-field',
    severity: 'warning',
    summary: 'An unknown field that is null passes `kubectl apply`, which drops it, but not a server-side apply.',
    fix: 'Check its spelling and indentation, or remove it.',
    run: faultsOf('unknown-null'),
  },
  {
    id: 'unsupported-value',
    severity: 'error',
    summary: 'A field with a fixed set of values has one of them.',
    fix: 'Use one of the listed values. Case matters.',
    run: faultsOf('enum'),
  },
  {
    id: 'field-needs-feature-gate',
    severity: 'warning',
    summary: 'The server accepts and silently drops a field whose feature gate is off by default.',
    fix: 'Turn on the feature gate, choose a later Kubernetes version, or remove the field.',
    run: faultsOf('gated'),
  },
  {
    id: 'custom-resource-schema',
    severity: 'error',
    summary: 'A custom resource meets the bounds, patterns, formats and required fields of its CRD.',
    fix: 'Change the value to one that the CustomResourceDefinition allows.',
    run: faultsOf('schema'),
  },
  {
    id: 'custom-resource-rule',
    severity: 'error',
    summary: 'A custom resource meets the CEL rules (`x-kubernetes-validations`) of its CRD.',
    fix: 'Change the value so that the rule of the CustomResourceDefinition holds.',
    run: faultsOf('cel'),
  },
];
