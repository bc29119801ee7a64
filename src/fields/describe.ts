import { InputError } from '../data/input-error.ts';
import { isDeeperThan, type JsonObject } from '../data/json.ts';
import type { Path } from '../data/path.ts';
import type { YamlDialect } from '../data/yaml/values.ts';
import { type CheckInput, createCheck, type FieldReport } from './check/check.ts';
import type { FieldGroup, Form } from './field.ts';
import { automaticGroups } from './form/automatic.ts';
import { FieldMaker } from './form/controls.ts';
import { curatedGroups, presetsOf } from './form/curated.ts';
import { editorSchemaOf } from './form/editor-schema.ts';
import { childrenOf, leavesOf } from './form/tree.ts';
import { withGuideCheck } from './guide/check.ts';
import { fitGuide, shapeAt } from './guide/fit.ts';
import { guidedGroups } from './guide/form.ts';
import type { Guide } from './guide/guide.ts';
import { GuideSchema } from './guide/schema.ts';
import { readAnnotations } from './shape/comments.ts';
import { listAt, SchemaDocument } from './shape/schema.ts';
import { type NamedValue, Shape } from './shape/shape.ts';

export type { CheckInput, FieldReport };

const MAX_SCHEMA_DEPTH = 500;

/** The parts of an addon that tell about its values. */
interface FieldSources {
  schema: JsonObject | undefined;
  defaults: JsonObject;
  defaultsTexts: readonly { prefix: Path; text: string }[];
  undeclared: readonly NamedValue[];
  dialect: YamlDialect;
  /** Laid over the form, unless the addon brings a curated schema of its own. */
  guide?: Guide;
}

interface FieldDescription {
  form: Form;
  /** For completion and hover in the values editor. */
  editorSchema: JsonObject;
  /** Whether its schema says all there is to say, so that nothing is guessed or inferred. */
  curated: boolean;
  /** The keywords that a guide or the addon's own schema has for a value. */
  declaredAt(path: Path): JsonObject;
  check(input: CheckInput): FieldReport;
}

/**
 * Call it once for an addon and keep the result: `check` is quick because of what is worked out here.
 * Throws an `InputError`.
 */
export function describeFields({
  schema = {},
  defaults,
  defaultsTexts,
  undeclared,
  dialect,
  guide,
}: FieldSources): FieldDescription {
  if (isDeeperThan(schema, MAX_SCHEMA_DEPTH)) {
    const message = `the schema is nested deeper than the limit of ${MAX_SCHEMA_DEPTH} levels`;
    throw new InputError(message, { file: 'values.schema.json' });
  }
  const curated = listAt(schema, 'x-groups').length > 0;
  const root = new Shape(
    { document: new SchemaDocument(schema), annotations: readAnnotations(defaultsTexts), curated },
    { path: [], key: '', schema, authority: 'schema', default: defaults, named: undeclared },
  );
  const maker = new FieldMaker();
  const fields = maker.fieldsOf(root, []);
  const subcharts = new Set(defaultsTexts.flatMap(({ prefix }) => prefix.slice(0, 1)));
  const groups = curated
    ? curatedGroups(schema, fields, maker.shapes)
    : automaticGroups(fields, maker.shapes, subcharts);
  const own: FieldDescription = {
    form: { groups: groups.filter((group) => group.fields.length).map(unwrap), presets: presetsOf(schema) },
    editorSchema: editorSchemaOf(fields),
    curated,
    declaredAt: (path) => shapeAt(root, path)?.schema ?? {},
    check: createCheck({ root, dialect, curated, undeclared, fieldPaths: leavesOf(fields).map(({ path }) => path) }),
  };
  return guide && !curated ? withGuide(own, fitGuide(guide, root, fields), defaults, dialect) : own;
}

function withGuide(own: FieldDescription, guide: Guide, defaults: JsonObject, dialect: YamlDialect): FieldDescription {
  const schema = new GuideSchema(guide, defaults);
  return {
    ...own,
    form: {
      groups: guide.groups.length ? guidedGroups(guide, schema.root, own.form.groups) : own.form.groups,
      presets: [...own.form.presets, ...guide.presets],
    },
    declaredAt: (path) => ({ ...own.declaredAt(path), ...shapeAt(schema.root, path)?.schema }),
    check: withGuideCheck(own.check, schema, dialect),
  };
}

/** Replaces a section's only field by its children if that is an object, which would repeat the section's title. */
function unwrap(group: FieldGroup): FieldGroup {
  const [only, second] = group.fields;
  const fields = only && !second ? childrenOf(only) : undefined;
  return fields ? { ...group, description: group.description ?? only?.help, fields } : group;
}
