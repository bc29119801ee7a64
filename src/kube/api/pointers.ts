import generated from './pointers.generated.json';

/** The types of metadata, CRDs and APIServices are declared outside kubernetes/api. */
const FOREIGN = {
  APIServiceSpec: 'service',
  CustomResourceDefinitionVersion: 'deprecationWarning schema subresources',
  CustomResourceSubresources: 'scale status',
  JSONSchemaProps:
    'additionalItems additionalProperties default example items maxItems maxLength maxProperties maximum minItems ' +
    'minLength minProperties minimum multipleOf not x-kubernetes-preserve-unknown-fields',
  ObjectMeta: 'deletionGracePeriodSeconds',
  OwnerReference: 'blockOwnerDeletion controller',
  ValidationRule: 'optionalOldSelf',
};

const POINTERS = new Set(
  Object.entries({ ...generated, ...FOREIGN }).flatMap(([struct, names]) =>
    names.split(' ').map((name) => `${struct}.${name}`),
  ),
);

/**
 * Whether a field such as `PodSpec.hostUsers` is a pointer in Go. Only then does the server distinguish `false`, `0`,
 * `""` or `{}` from an absent field.
 */
export function isPointer(field: string): boolean {
  return POINTERS.has(field);
}
