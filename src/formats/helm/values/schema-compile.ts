import ipaddr from 'ipaddr.js';
import {
  compileSchema,
  type Draft,
  draft04,
  draft06,
  draft07,
  draft2019,
  draft2020,
  isSchemaNode,
  type JsonError,
  type JsonSchemaValidatorParams,
  type Keyword,
  type SchemaNode,
} from 'json-schema-library';
import { RE2JS } from 're2js';
import { isObject, type Json, type JsonObject } from '../../../data/json.ts';
import { isDnsSubdomain } from '../../../data/names.ts';
import { TemplateError } from '../../../template/errors.ts';
import { parseVersion } from '../../../template/go/index.ts';

const MAX_STEPS = 1_000_000;
/** A compiled subschema stays in memory, and a reference is compiled anew for each way that leads to it. */
const MAX_SUBSCHEMAS = 100_000;
const OLD_DRAFT = /draft-0[467]/;
const hasScheme = (text: string): boolean => /^[a-z][a-z\d+.-]*:/i.test(text);

/** Formats that Helm checks and the library lacks. */
const FORMATS: Record<string, (text: string) => boolean> = {
  uri: hasScheme,
  iri: hasScheme,
  ipv4: ipaddr.IPv4.isValidFourPartDecimal,
  ipv6: (text) => ipaddr.IPv6.isValid(text),
  hostname: (text) => isDnsSubdomain(text.toLowerCase().replace(/\.$/, '')),
  semver: (text) => /^\d+\.\d+\.\d+/.test(text) && parseVersion(text) !== undefined,
  url: () => true,
};

/**
 * A validator that judges as Helm does: draft 2020-12 unless the schema names another, formats only up to draft 7,
 * and patterns in Go's syntax. Both it and the compiling throw a `TemplateError` for a schema that cannot be used.
 */
export function compileValidator(schema: JsonObject, file: string): (values: Json | undefined) => JsonError[] {
  let steps = 0;
  const step = (): undefined => {
    if (++steps > MAX_STEPS) {
      throw new TemplateError('limit', `${file} ran past the limit of ${MAX_STEPS / 1e6} million steps`);
    }
  };
  let subschemas = 0;
  const parse = (): undefined => {
    if (++subschemas > MAX_SUBSCHEMAS) {
      const limit = MAX_SUBSCHEMAS.toLocaleString('en');
      throw new TemplateError('limit', `${file} expands to more than the limit of ${limit} subschemas`);
    }
  };
  // The library runs a keyword on a schema that lacks it only if it is called $ref.
  const counter: Keyword = { id: 'steps', keyword: '$ref', parse, addValidate: () => true, validate: step };
  const drafts = [draft04, draft06, draft07, draft2019, draft2020].map(
    (draft): Draft => ({
      ...draft,
      keywords: [counter, ...draft.keywords.map(adaptKeyword)],
      errors: { ...draft.errors, 'format-error': '{{value}} has the wrong format' },
      formats: { ...draft.formats, ...formatChecks() },
    }),
  );

  function guarded<T>(run: () => T): T {
    steps = 0;
    try {
      return run();
    } catch (error) {
      if (error instanceof TemplateError || !(error instanceof Error)) throw error;
      const reason =
        error instanceof RangeError
          ? 'it refers to itself without end, or nests past the limit of the call stack'
          : error.message;
      throw new TemplateError('syntax', `${file} cannot be used: ${reason}`);
    }
  }

  const root = guarded(() =>
    compileSchema(schema, { drafts, formatAssertion: OLD_DRAFT.test(String(schema.$schema)) }),
  );
  return (values) => guarded(() => root.validate(values).errors);
}

function adaptKeyword(keyword: Keyword): Keyword {
  if (keyword.keyword === 'pattern') return { ...keyword, parse: parsePattern };
  if (keyword.keyword === 'patternProperties') return { ...keyword, parse: parsePatternProperties };
  if (keyword.keyword === 'uniqueItems') return { ...keyword, validate: validateUniqueItems };
  if (keyword.keyword !== '$ref') return keyword;
  return {
    ...keyword,
    parse: (node) => {
      const faults = keyword.parse?.(node);
      if (typeof node.schema.$ref === 'string') resolveOnce(node);
      return faults;
    },
  };
}

/** The library compiles a reference's target at every visit. A target that only the network has allows anything. */
function resolveOnce(node: SchemaNode): void {
  const resolve = node.resolveRef.bind(node);
  let target: ReturnType<SchemaNode['resolveRef']> | undefined;
  node.resolveRef = (options): SchemaNode => {
    target ??= resolve(options);
    if (!isSchemaNode(target) && /^(https?|urn):/.test(node.schema.$ref)) target = node.compileSchema({});
    return target as SchemaNode;
  };
}

/** The library compares every item with every other. */
function validateUniqueItems({ node, data, pointer }: JsonSchemaValidatorParams): JsonError | undefined {
  if (!Array.isArray(data)) return undefined;
  const sortKeys = (_key: string, value: Json): Json =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  const seen = new Set<string>();
  const index = data.findIndex((item) => seen.size === seen.add(JSON.stringify(item, sortKeys)).size);
  if (index === -1) return undefined;
  return node.createError('unique-items-error', {
    pointer: `${pointer}/${index}`,
    value: data[index],
    schema: node.schema,
  });
}

function parsePattern(node: SchemaNode): undefined {
  if (typeof node.schema.pattern === 'string') node.pattern = goPattern(node.schema.pattern);
}

function parsePatternProperties(node: SchemaNode): undefined {
  if (!isObject(node.schema.patternProperties)) return;
  node.patternProperties = Object.entries(node.schema.patternProperties).map(([name, schema]) => ({
    name,
    pattern: goPattern(name),
    node: node.compileSchema(
      schema as JsonObject,
      `${node.evaluationPath}/patternProperties/${name}`,
      `${node.schemaLocation}/patternProperties/${name}`,
    ),
  }));
}

/** The library calls only `test`. */
function goPattern(source: string): RegExp {
  const expression = RE2JS.compile(source);
  return { test: (text) => expression.matcher(text).find() } as RegExp;
}

function formatChecks(): Draft['formats'] {
  const checks: Draft['formats'] = {};
  for (const [format, isValid] of Object.entries(FORMATS)) {
    checks[format] = ({ node, data, pointer }): JsonError | undefined =>
      typeof data === 'string' && !isValid(data)
        ? node.createError('format-error', { value: data, pointer, schema: node.schema })
        : undefined;
  }
  return checks;
}
