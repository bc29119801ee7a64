import { isDnsSubdomain } from '../../data/names.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems, type Subject } from './check.ts';
import { checkSchema } from './crd-schema.ts';
import {
  absent,
  atMostItems,
  eachFormatted,
  empty,
  formatted,
  oneOf,
  optional,
  present,
  problem,
  required,
  unique,
} from './expect.ts';
import { type Format, LETTER_DNS_LABEL, maxLength } from './formats.ts';
import { checkClientConfig, checkReviewVersions } from './webhooks.ts';

const GROUP: Format = {
  noun: 'a lower-case domain with at least one dot',
  test: (text) => isDnsSubdomain(text) && text.includes('.'),
};
const KIND: Format = {
  noun: 'at most 63 letters, digits and "-", starting with a letter',
  test: (text) => LETTER_DNS_LABEL.test(text.toLowerCase()),
};
const APPROVAL: Format = {
  noun: 'the URL of the approval, or a text that starts with "unapproved"',
  test: (text) => /^(unapproved|[a-z][-+.a-z\d]*:\/\/[^/\s])/i.test(text),
};
const NOT_WITH_STATUS = 'allOf|anyOf|oneOf|not|enum|minProperties|maxProperties|x-kubernetes-embedded-resource';
const COLUMN_TYPES = ['integer', 'number', 'string', 'boolean', 'date'];
const COLUMN_FORMATS = ['int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password'];

function pathUnder(...roots: string[]): Format {
  return {
    noun: `a path that starts with ${roots.join(' or ')}`,
    test: (text) => roots.some((root) => text.startsWith(root)),
  };
}

function eachDefinition(run: (spec: Cursor, subject: Subject) => Problems): Check['run'] {
  return each('CustomResourceDefinition', (root, subject) => run(root.at('spec'), subject));
}

function checkConversion(conversion: Cursor, isBeta: boolean): Problems {
  const [config, versions] = isBeta
    ? [conversion.at('webhookClientConfig'), conversion.at('conversionReviewVersions')]
    : [conversion.at('webhook.clientConfig'), conversion.at('webhook.conversionReviewVersions')];
  if (conversion.at('strategy').text === 'Webhook') {
    return [checkClientConfig(config), (!isBeta || versions.filled) && checkReviewVersions(versions)];
  }
  const when = 'unless the strategy is Webhook';
  return [oneOf(conversion.at('strategy'), ['None', 'Webhook']), absent(config, when), empty(versions, when)];
}

export const CRD_CHECKS: Check[] = [
  {
    id: 'crd-names',
    severity: 'error',
    summary: 'A CRD is named `plural.group`, with a scope, valid names and, in a Kubernetes group, an approval.',
    fix: 'Correct the name.',
    run: eachDefinition((spec, { root, version }) => {
      const [names, group] = [spec.at('names'), spec.at('group')];
      const approval = root.at('metadata.annotations').key('api-approved.kubernetes.io');
      return [
        oneOf(root.at('metadata.name'), [`${names.at('plural').text}.${group.text}`]),
        required(group, GROUP),
        (version === 'v1' || spec.at('scope').filled) && oneOf(spec.at('scope'), ['Namespaced', 'Cluster']),
        required(names.at('plural'), LETTER_DNS_LABEL),
        optional(names.at('singular'), LETTER_DNS_LABEL),
        required(names.at('kind'), KIND),
        optional(names.at('listKind'), KIND),
        names
          .all('listKind')
          .map((kind) => kind.filled && kind.text === names.at('kind').text && problem(kind, 'must differ from kind')),
        names.all('shortNames|categories').map((list) => eachFormatted(list, LETTER_DNS_LABEL)),
        version === 'v1' && /(^|\.)(k8s|kubernetes)\.io$/.test(group.text) && required(approval, APPROVAL),
      ];
    }),
  },
  {
    id: 'crd-versions',
    severity: 'error',
    summary: 'A CRD has versions with schemas, exactly one that is stored, and a complete conversion.',
    fix: 'Complete or correct the versions and their conversion.',
    run: eachDefinition((spec, { version }) => {
      const isBeta = version !== 'v1';
      const versions = spec.all('versions.*');
      const stored = versions.filter((entry) => entry.at('storage').filled).length;
      return [
        (versions.length || !spec.at('version').filled) && stored !== 1
          ? problem(spec.at('versions'), 'must have exactly one version with storage: true')
          : false,
        spec.at('version').filled && versions[0] && oneOf(spec.at('version'), [versions[0].at('name').text]),
        unique(spec.all('versions.*.name')),
        versions.map((entry) => [
          required(entry.at('name'), LETTER_DNS_LABEL),
          !isBeta && present(entry.at('schema.openAPIV3Schema')),
          entry.at('deprecated').filled
            ? formatted(entry.at('deprecationWarning'), maxLength(256))
            : absent(entry.at('deprecationWarning'), 'unless the version is deprecated'),
        ]),
        !isBeta && empty(spec.at('preserveUnknownFields'), 'in apiextensions.k8s.io/v1'),
        spec.all('conversion').map((conversion) => checkConversion(conversion, isBeta)),
      ];
    }),
  },
  {
    id: 'crd-columns',
    severity: 'error',
    summary: 'Printer columns, selectable fields and the scale subresource of a CRD have valid types and paths.',
    fix: 'Write paths like .spec.replicas.',
    run: ({ all, version }) => [
      all('CustomResourceColumnDefinition').map((column) => [
        required(column.at('name')),
        oneOf(column.at('type'), COLUMN_TYPES),
        column.at('format').filled && oneOf(column.at('format'), COLUMN_FORMATS),
        required(column.at(version === 'v1' ? 'jsonPath' : 'JSONPath'), pathUnder('.')),
      ]),
      all('CustomResourceSubresourceScale').map((scale) => [
        required(scale.at('specReplicasPath'), pathUnder('.spec.')),
        required(scale.at('statusReplicasPath'), pathUnder('.status.')),
        optional(scale.at('labelSelectorPath'), pathUnder('.spec.', '.status.')),
      ]),
      all('CustomResourceDefinitionVersion').map((entry) => [
        atMostItems(entry.at('selectableFields'), 8),
        unique(entry.all('selectableFields.*.jsonPath')),
        entry
          .all('selectableFields.*')
          .map((field) => required(field.at('jsonPath'), scalarIn(entry.at('schema.openAPIV3Schema')))),
      ]),
    ],
  },
  {
    id: 'crd-schema',
    severity: 'error',
    summary: 'The schema of a CRD is structural, uses only what Kubernetes supports, and its defaults fit it.',
    fix: 'Correct the schema.',
    run: each('CustomResourceValidation', (validation, { version, minor }) =>
      // A v1beta1 schema need not be structural.
      validation
        .all('openAPIV3Schema')
        .map(
          (schema) =>
            version === 'v1' && [
              checkSchema(schema, minor),
              validation.parent.at('subresources.status').exists &&
                schema.all(NOT_WITH_STATUS).map((at) => empty(at, 'at the root beside a status subresource')),
            ],
        ),
    ),
  },
];

function scalarIn(schema: Cursor): Format {
  return {
    noun: 'the path of a string, integer or boolean in the schema, outside metadata',
    test: (text) => {
      const [start, ...keys] = text.split('.');
      const field = keys.reduce(
        (at, key) => (at.at('properties').exists ? at.at('properties').key(key) : at.at('additionalProperties')),
        schema,
      );
      return start === '' && keys[0] !== 'metadata' && /^(string|integer|boolean)$/.test(field.at('type').text);
    },
  };
}
