import { isObject } from '../../data/json.ts';
import type { Cursor } from '../cursor.ts';
import type { Converter, Plan } from './plan.ts';
import { upgradeChoice } from './rules.ts';

const KEEP_UNKNOWN = 'x-kubernetes-preserve-unknown-fields';
const INT_OR_STRING = 'x-kubernetes-int-or-string';

/** A schema and those inside it, in the order that `Plan.mark` takes. */
function schemasIn(schema: Cursor): Cursor[] {
  if (!isObject(schema.value)) return [];
  const inner = schema.items.flatMap((part) =>
    part.name === 'properties'
      ? part.items
      : part.name === 'items' || part.name === 'additionalProperties'
        ? [part]
        : [],
  );
  return [schema, ...inner.reverse().flatMap(schemasIn)];
}

function isIntOrString(schema: Cursor): boolean {
  return (
    schema
      .all('anyOf.*.type')
      .map(({ text }) => text)
      .join() === 'integer,string'
  );
}

/**
 * Makes a schema structural, as v1 requires. Every level needs a type, and must say so if it is to keep fields that the
 * schema does not list.
 */
function makeStructural(plan: Plan, root: Cursor, keepsUnknown: boolean): void {
  plan.fill(root.at('type'), 'object');
  const having = (test: (schema: Cursor, type: string) => boolean): Cursor[] =>
    schemasIn(plan.current(root)).filter((schema) => test(schema, schema.at('type').text));
  const isMetadata = (schema: Cursor): boolean =>
    schema.path.slice(root.path.length, root.path.length + 2).join() === 'properties,metadata';
  plan.mark(
    having((schema, type) => !type && isMetadata(schema) && schema.name === 'metadata'),
    'type',
    'object',
  );
  plan.mark(
    having((schema, type) => type === 'array' && !schema.at('items').exists),
    'items',
    { [KEEP_UNKNOWN]: true },
  );
  plan.mark(
    having((schema, type) => !type && isIntOrString(schema) && !schema.key(INT_OR_STRING).exists),
    INT_OR_STRING,
    true,
  );
  const open = having((schema, type) => {
    if (schema.key(KEEP_UNKNOWN).exists || schema.key(INT_OR_STRING).exists || isMetadata(schema)) return false;
    return !type || (keepsUnknown && type === 'object' && !isObject(schema.at('additionalProperties').value));
  });
  plan.mark(open, KEEP_UNKNOWN, true);
}

function convertVersions(plan: Plan, spec: Cursor): void {
  const only = spec.at('version');
  if (only.filled && !spec.at('versions').filled) {
    plan.rename(only, 'versions', [{ name: only.value ?? null, served: true, storage: true }]);
  }
  plan.remove(only);
  const versions = (): Cursor[] => plan.current(spec).all('versions.*');
  const keepsUnknown = spec.at('preserveUnknownFields').value !== false;
  if (keepsUnknown) plan.remove(spec.at('preserveUnknownFields'));
  for (const owner of [spec, ...versions()]) {
    for (const schema of owner.all('validation|schema.openAPIV3Schema')) makeStructural(plan, schema, keepsUnknown);
    for (const path of owner.all('additionalPrinterColumns.*.JSONPath')) plan.rename(path, 'jsonPath');
  }
  for (const shared of spec.all('validation|subresources|additionalPrinterColumns')) {
    const key = shared.name === 'validation' ? 'schema' : shared.name;
    const places = versions().map((version) => version.at(key));
    if (places.length)
      plan.move(
        shared,
        places.filter((place) => !place.exists),
      );
  }
  for (const version of versions()) {
    plan.fill(version.at('schema.openAPIV3Schema'), { type: 'object', [KEEP_UNKNOWN]: true });
  }
}

function convertConversion(plan: Plan, conversion: Cursor): void {
  const [client, versions] = [conversion.at('webhookClientConfig'), conversion.at('conversionReviewVersions')];
  if (!client.exists) return;
  plan.set(conversion.at('webhook.conversionReviewVersions'), versions.filled ? (versions.value ?? null) : ['v1beta1']);
  plan.remove(versions);
  plan.move(client, [conversion.at('webhook.clientConfig')]);
}

export const convertDefinition: Converter = (plan, root) => {
  const spec = root.at('spec');
  plan.fill(spec.at('scope'), 'Namespaced');
  convertVersions(plan, spec);
  convertConversion(plan, spec.at('conversion'));
  const approval = root.at('metadata.annotations').key('api-approved.kubernetes.io');
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(spec.at('group').text) && !approval.filled) {
    plan.set(approval, 'unapproved, upgraded from v1beta1');
    const message = 'its group belongs to the Kubernetes project, so it is marked as an unapproved API';
    plan.note(upgradeChoice, approval, message, 'If the API was approved, put the address of the approval here.');
  }
};
