import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { wordsOf } from '../words.ts';

const TEXT = { type: 'string' };
const amount = (format: string): JsonObject => ({ type: ['string', 'number'], 'x-format': format });
const QUANTITIES = {
  type: 'object',
  patternProperties: { '^cpu$': amount('cpu'), '^memory$': amount('memory') },
  additionalProperties: amount('quantity'),
};

/** The formats whose values may be written as numbers. */
export const NUMERIC_FORMATS: ReadonlySet<string | undefined> = new Set([
  'quantity',
  'cpu',
  'memory',
  'integer',
  'number',
]);

/** What the `x-format` of a Kubernetes shape stands for. */
export const FORMAT_SCHEMAS = new Map<string, JsonObject>(
  Object.entries<JsonObject>({
    labels: {
      type: 'object',
      propertyNames: { 'x-format': 'label-key' },
      additionalProperties: { ...TEXT, 'x-format': 'label-value' },
    },
    annotations: { type: 'object', propertyNames: { 'x-format': 'annotation-key' }, additionalProperties: TEXT },
    resources: {
      type: 'object',
      properties: { requests: QUANTITIES, limits: QUANTITIES, claims: { type: 'array' } },
      additionalProperties: false,
    },
    tolerations: {
      type: 'array',
      items: {
        type: 'object',
        additionalProperties: false,
        properties: {
          key: { ...TEXT, 'x-format': 'label-key', 'x-placeholder': 'any taint' },
          operator: { enum: ['Equal', 'Exists'] },
          value: { ...TEXT, 'x-format': 'label-value' },
          effect: { enum: ['NoSchedule', 'PreferNoSchedule', 'NoExecute'] },
          tolerationSeconds: { type: 'integer', title: 'Seconds' },
        },
      },
    },
  }),
);

interface Guess {
  /** Tried on the words of the parent's key and the key, as `parent words/key words`. */
  name: RegExp;
  /** Whether the default allows the guess. An absent default always does, unless `needsDefault`. */
  fits(value: Json): boolean;
  needsDefault?: boolean;
  schema: JsonObject;
}

const isText = (value: Json): boolean => typeof value === 'string';
const isFlatMap = (value: Json): boolean =>
  isObject(value) && Object.values(value).every((item) => !isObject(item) && !Array.isArray(item));
const isEmptyList = (value: Json): boolean => Array.isArray(value) && value.length === 0;
const matching =
  (pattern: RegExp) =>
  (value: Json): boolean =>
    typeof value !== 'object' && pattern.test(String(value));
const format = (name: string): JsonObject => ({ 'x-format': name });

/** The first that fits wins. */
const GUESSES: Guess[] = [
  { name: /\b(labels|node ?selector)$/, fits: isFlatMap, schema: format('labels') },
  { name: /\bannotations$/, fits: isFlatMap, schema: format('annotations') },
  { name: /\btolerations$/, fits: Array.isArray, schema: format('tolerations') },
  {
    name: /\/(|container |pod )resources$/,
    fits: (value) => isObject(value) && Object.keys(value).every((key) => key === 'requests' || key === 'limits'),
    schema: format('resources'),
  },
  {
    name: /\b(affinity|security context|dns config|lifecycle( hooks)?|topology spread constraints)$/,
    fits: (value) => typeof value === 'object' && !(isObject(value) && Object.hasOwn(value, 'enabled')),
    schema: format('yaml'),
  },
  {
    name: /\bpull policy$/,
    fits: matching(/^(Always|IfNotPresent|Never|)$/),
    schema: { enum: ['Always', 'IfNotPresent', 'Never'] },
  },
  { name: /\bservice[ /]type$/, fits: isText, schema: { examples: ['ClusterIP', 'NodePort', 'LoadBalancer'] } },
  {
    name: /\bdns policy$/,
    fits: isText,
    schema: { examples: ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'] },
  },
  { name: /\bimage[ /]tag$|\/tag$/, fits: (value) => typeof value !== 'object', schema: format('image-tag') },
  { name: /\bimage[ /]repo(sitory)?$/, fits: isText, schema: format('image-repository') },
  { name: /\bimage$/, fits: matching(/\//), needsDefault: true, schema: format('image') },
  {
    name: /\b(cpu|memory)( (requests?|limits?))?$/,
    fits: matching(/^[\d.]+(m|[KMGT]i?)?$/),
    needsDefault: true,
    schema: format('quantity'),
  },
  { name: /./, fits: matching(/^[\d.]+[KMGT]i$/), needsDefault: true, schema: format('quantity') },
  {
    name: /\b(interval|timeout|period|duration|delay|resolution|ttl)$/,
    fits: matching(/^(\d+(ms|s|m|h))+$/),
    needsDefault: true,
    schema: format('duration'),
  },
  {
    name: /\/(extra )?(env|envs|env vars)$/,
    fits: (value) => Array.isArray(value) && value.every(isObject),
    needsDefault: true,
    schema: { items: { properties: { name: TEXT, value: TEXT, valueFrom: format('yaml') } } },
  },
  {
    name: /\b(args|arguments|flags|command|namespaces|ips|cidrs|ranges|domains|filters|modes|families|finalizers|versions|names)$/,
    fits: isEmptyList,
    needsDefault: true,
    schema: { items: TEXT },
  },
];

/** Guesses a value's schema from its key, its parent's key and its default. */
export function guessSchema(parentKey: string, key: string, value: Json | undefined): JsonObject | undefined {
  const name = `${wordsOf(parentKey).join(' ')}/${wordsOf(key).join(' ')}`;
  const absent = value === undefined || value === null;
  return GUESSES.find((guess) => (absent ? !guess.needsDefault : guess.fits(value)) && guess.name.test(name))?.schema;
}
