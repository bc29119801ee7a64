import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { SchemaDocument, textAt } from '../shape/schema.ts';
import { Shape } from '../shape/shape.ts';
import { expressionsOf, type Guide, pathsNamedIn, settingsOf } from './guide.ts';

/** A guide as a curated schema of its own, over only the values that it names. The addon's schema has no part in it. */
export class GuideSchema {
  readonly root: Shape;
  private readonly paths: Path[];

  constructor(guide: Guide, defaults: JsonObject) {
    const settings = settingsOf(guide);
    const conditions = settings.map(({ schema }) => textAt(schema, 'x-when'));
    const named = pathsNamedIn([...conditions, ...guide.rules.flatMap(expressionsOf)]);
    const paths = [...settings.map(({ path }) => path), ...named.map(({ read }) => read)];
    this.paths = paths.toSorted((a, b) => a.length - b.length);

    let schema: Json = { 'x-validations': guide.rules, 'x-samples': guide.samples };
    for (const setting of settings.toSorted((a, b) => a.path.length - b.path.length)) {
      const place = setting.path.flatMap((key) => ['properties', key]);
      schema = withValue(schema, place, setting.schema);
    }
    this.root = new Shape(
      { document: new SchemaDocument(schema as JsonObject), annotations: new Map(), curated: true },
      { path: [], key: '', schema, authority: 'schema', default: this.pick(defaults) },
    );
  }

  /**
   * The values that the guide names. A large chart has thousands of others, which each check would have to convert.
   * Nulls are left out, so that a rule has one way to ask whether a value is set.
   */
  pick(values: JsonObject): JsonObject {
    let picked: Json = {};
    for (const path of this.paths) {
      const value = getAt(values, path) ?? null;
      if (value !== null) picked = withValue(picked, path, withoutNulls(value));
      // The object stays, so that a rule finds the key absent in it.
      else if (isObject(getAt(values, path.slice(0, -1))) && getAt(picked, path.slice(0, -1)) === undefined)
        picked = withValue(picked, path.slice(0, -1), {});
    }
    return picked as JsonObject;
  }
}

function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutNulls(member)]));
}
