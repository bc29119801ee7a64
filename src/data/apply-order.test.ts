import { expect, test } from 'vitest';
import { sortForApply } from './apply-order.ts';

test('what others need comes first, webhooks last, and custom resources keep their order', () => {
  const kinds = [
    'ValidatingWebhookConfiguration',
    'Zebra',
    'Deployment',
    'Aardvark',
    'CustomResourceDefinition',
    'Namespace',
  ];
  expect(sortForApply(kinds.map((kind) => ({ kind }))).map(({ kind }) => kind)).toEqual([
    'Namespace',
    'CustomResourceDefinition',
    'Deployment',
    'Zebra',
    'Aardvark',
    'ValidatingWebhookConfiguration',
  ]);
});
