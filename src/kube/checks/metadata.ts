import type { Json } from '../../data/json.ts';
import { isLabelKey } from '../../data/names.ts';
import type { Cursor } from '../cursor.ts';
import { podTemplateOf } from '../pod-spec.ts';
import { type Check, each, type Problems, type Subject } from './check.ts';
import {
  eachFormatted,
  empty,
  formatted,
  keysFormatted,
  oneOf,
  optional,
  problem,
  required,
  unique,
} from './expect.ts';
import {
  asPrefix,
  byteLength,
  DNS_LABEL,
  DNS_NAME,
  type Format,
  LABEL_KEY,
  LABEL_VALUE,
  LETTER_DNS_LABEL,
  maxLength,
  PATH_SEGMENT,
} from './formats.ts';

const ANNOTATION_BYTES = 256 * 1024;
const ANNOTATION_KEY: Format = { ...LABEL_KEY, test: (text) => isLabelKey(text.toLowerCase()) };
const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];
const FREELY_NAMED =
  /^((Cluster)?Role(Binding)?|PodDisruptionBudget|APIService|CertificateSigningRequest|Event|IPAddress)$/;
const LAX_FINALIZERS =
  /^(|CustomResourceDefinition|APIService|PodDisruptionBudget|\w+WebhookConfiguration|\w+AdmissionPolicy(Binding)?|RuntimeClass|Lease)$/;

function nameFormat({ kind, minor }: Subject): Format {
  if (kind === 'Service') return minor < 36 ? LETTER_DNS_LABEL : DNS_LABEL;
  if (kind === 'Namespace' || (kind === 'StatefulSet' && minor >= 27)) return DNS_LABEL;

  return FREELY_NAMED.test(kind) ? PATH_SEGMENT : DNS_NAME;
}

/** The metadata whose labels and annotations the server checks. */
function checkedMetadata({ root, kind, all }: Subject): Cursor[] {
  const pod = kind && kind !== 'Pod' ? podTemplateOf(root) : undefined;
  return [root, ...(pod ? [pod] : []), ...all('PersistentVolumeClaimTemplate')].map((owner) => owner.at('metadata'));
}

function checkLabels(labels: Cursor): Problems {
  return [keysFormatted(labels, LABEL_KEY), eachFormatted(labels, LABEL_VALUE)];
}

function annotationBytes(metadata: Cursor): number {
  return metadata.all('annotations.*').reduce((sum, { name, text }) => sum + name.length + byteLength(text), 0);
}

/** Whether the server stores this selector without validating it. */
function isUnchecked(selector: Cursor, { kind, minor }: Subject): boolean {
  const { path } = selector;
  if (kind === 'HorizontalPodAutoscaler') return true;
  return minor < 27 && path.includes('topologySpreadConstraints');
}

export const METADATA_CHECKS: Check[] = [
  {
    id: 'object-name',
    severity: 'error',
    summary: 'An object has a name of the form and length that its kind allows.',
    fix: 'Choose another name.',
    run: (subject) => {
      const { root, kind } = subject;
      const [name, prefix] = [root.at('metadata.name'), root.at('metadata.generateName')];
      const format = nameFormat(subject);
      return [
        // The server makes up a name for a LimitRange.
        (name.filled || !(prefix.filled || kind === 'LimitRange')) && required(name, format),
        optional(prefix, asPrefix(format)),
        // The controllers put these names, with a suffix for a CronJob, into a label.
        kind === 'CronJob' && formatted(name, maxLength(52)),
        kind === 'Job' && !root.at('spec.manualSelector').filled && formatted(name, maxLength(63)),
      ];
    },
  },
  {
    id: 'generated-name',
    severity: 'warning',
    summary: 'An object with only `generateName` can be created, but not applied.',
    fix: 'Give it a metadata.name, or use kubectl create.',
    run: ({ root }) =>
      root.at('metadata.generateName').filled &&
      !root.at('metadata.name').filled &&
      problem(root.at('metadata.generateName'), 'does not work with kubectl apply'),
  },
  {
    id: 'name-in-hostname',
    severity: 'warning',
    summary: 'The name of a workload becomes part of host names, and so should be a DNS label.',
    fix: 'Choose a name of at most 63 characters, without dots.',
    run: ({ root, kind, all }) => {
      const name = root.at('metadata.name');
      const makesPods = all('PodSpec').length > 0 && kind !== 'PodTemplate' && kind !== 'DaemonSet';
      return makesPods && name.filled && !DNS_LABEL.test(name.text) && problem(name, 'does not fit into a host name');
    },
  },
  {
    id: 'namespace-name',
    severity: 'error',
    summary: 'The namespace of an object is a DNS label.',
    fix: 'Choose another namespace.',
    run: ({ root, namespaced }) => namespaced && optional(root.at('metadata.namespace'), DNS_LABEL),
  },
  {
    id: 'label-syntax',
    severity: 'error',
    summary: 'Label keys and values, in metadata and in plain selectors, have the allowed characters and length.',
    fix: 'Shorten it or replace the other characters. Free text belongs in an annotation.',
    run: (subject) =>
      [
        ...checkedMetadata(subject).map((metadata) => metadata.at('labels')),
        ...subject.all('PodSpec', 'Scheduling').map((spec) => spec.at('nodeSelector')),
        ...subject.all('ServiceSpec').map((spec) => spec.at('selector')),
      ].map(checkLabels),
  },
  {
    id: 'annotation-syntax',
    severity: 'error',
    summary: 'Annotation keys have the form of label keys, and all annotations together hold at most 256 KiB.',
    fix: 'Rename the key, or move long content into a ConfigMap.',
    run: (subject) =>
      checkedMetadata(subject).map((metadata) => [
        keysFormatted(metadata.at('annotations'), ANNOTATION_KEY),
        annotationBytes(metadata) > ANNOTATION_BYTES && problem(metadata.at('annotations'), 'holds more than 256 KiB'),
      ]),
  },
  {
    id: 'too-large-to-apply',
    severity: 'warning',
    summary: 'A client-side `kubectl apply` copies the object into an annotation, which holds at most 256 KiB.',
    fix: "Apply it with kubectl apply --server-side, as a bundle's apply.sh does.",
    run: ({ root }) =>
      isLongerAsJson(root.value ?? null, ANNOTATION_BYTES) && problem(root, 'is too large for a plain kubectl apply'),
  },
  {
    id: 'owner-reference',
    severity: 'error',
    summary: 'An owner reference is complete, and at most one is the controller.',
    fix: 'Complete the reference, or remove it.',
    run: ({ root }) => {
      const owners = root.all('metadata.ownerReferences.*');
      // The server drops exact repeats.
      const distinct = new Map(owners.map((owner) => [JSON.stringify(owner.value), owner.at('controller')]));
      const controllers = [...distinct.values()].filter((flag) => flag.filled);
      return [
        owners.map((owner) => [
          required(owner.at('apiVersion'), { noun: 'such as v1 or apps/v1', test: (t) => /^([^/]*\/)?[^/]+$/.test(t) }),
          ['kind', 'name', 'uid'].map((field) => required(owner.at(field))),
        ]),
        unique(controllers, () => 'controller', 'is set on more than one owner'),
      ];
    },
  },
  {
    id: 'finalizer-name',
    severity: 'error',
    summary: 'A finalizer is a standard one or has a domain, and `orphan` does not meet `foregroundDeletion`.',
    fix: 'Name it like example.com/cleanup.',
    run: ({ root, kind }) => {
      const finalizers = root.at('metadata.finalizers');
      return [
        [...finalizers.items, ...(kind === 'Namespace' ? root.all('spec.finalizers.*') : [])].map(
          (name) =>
            formatted(name, LABEL_KEY) ||
            (!LAX_FINALIZERS.test(kind) &&
              !name.text.includes('/') &&
              !STANDARD_FINALIZERS.includes(name.text) &&
              problem(name, 'needs a domain before a "/"')),
        ),
        finalizers.texts.includes('orphan') &&
          finalizers.texts.includes('foregroundDeletion') &&
          problem(finalizers, 'cannot hold both orphan and foregroundDeletion'),
      ];
    },
  },
  {
    id: 'label-selector',
    severity: 'error',
    summary: 'A label selector has valid keys, values and operators; `In` and `NotIn` have values, and no other has.',
    fix: 'Correct the selector.',
    run: each('LabelSelector', (selector, subject) => {
      if (isUnchecked(selector, subject)) return false;
      const ofWorkload = selector.path.length === 2 && subject.all('PodSpec').length > 0;
      return [
        checkLabels(selector.at('matchLabels')),
        selector.all('matchExpressions.*').map((expression) => {
          const [operator, values] = [expression.at('operator'), expression.at('values')];
          return [
            required(expression.at('key'), LABEL_KEY),
            oneOf(operator, ['In', 'NotIn', 'Exists', 'DoesNotExist']) ||
              (operator.text.endsWith('In') ? required(values) : empty(values, `with the operator ${operator.text}`)),
            (subject.minor >= 27 || ofWorkload) && eachFormatted(values, LABEL_VALUE),
          ];
        }),
      ];
    }),
  },
];

/**
 * Whether the value's JSON is longer than the limit. It adds up the strings first, which in a large CRD exceed the
 * limit early, so that megabytes need not be serialized.
 */
function isLongerAsJson(root: Json, limit: number): boolean {
  let length = 0;
  const textsPass = (value: Json): boolean => {
    if (typeof value === 'string') length += value.length;
    return length > limit || (typeof value === 'object' && value !== null && Object.values(value).some(textsPass));
  };
  return textsPass(root) || JSON.stringify(root).length > limit;
}
