import type { JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import type { Preset } from '../field.ts';
import { presetsOf } from '../form/curated.ts';
import { listAt, objectAt, textAt } from '../shape/schema.ts';

/** Chosen settings, presets and rules for an addon that someone else wrote. `docs/catalog.md` describes the file. */
export interface Guide {
  groups: GuideGroup[];
  presets: Preset[];
  /** As in `x-validations` at the root of a schema. */
  rules: JsonObject[];
  samples: string[];
}

export interface GuideGroup {
  title: string;
  description?: string;
  settings: Setting[];
}

export interface Setting {
  path: Path;
  /** The prefix of `path` that the addon must declare. The addon passes the keys below it through unnamed. */
  anchor: Path;
  schema: JsonObject;
}

const STEP = /\[([^\]]+)\]|[^.[]+/g;

export function readGuide(document: JsonObject): Guide {
  return {
    groups: listAt(document, 'x-groups').map((group) => {
      const properties = objectAt(group, 'properties');
      return {
        title: textAt(group, 'title') ?? '',
        description: textAt(group, 'description'),
        settings: Object.keys(properties).map((name) => ({
          path: stepsOf(name),
          anchor: stepsOf(name.split('[')[0] ?? ''),
          schema: objectAt(properties, name),
        })),
      };
    }),
    presets: presetsOf(document),
    rules: listAt(document, 'x-validations') as JsonObject[],
    samples: listAt(document, 'x-samples').map(String),
  };
}

/** The keys of `a.b[c.d].e`, where a key in brackets may hold dots. */
function stepsOf(name: string): Path {
  return [...name.matchAll(STEP)].map(([plain, bracketed]) => bracketed ?? plain);
}

export function settingsOf({ groups }: Guide): Setting[] {
  return groups.flatMap(({ settings }) => settings);
}

export function fieldPathOf(rule: JsonObject): Path {
  return listAt(rule, 'fieldPath').map(String);
}

/** A chain of plain keys from the root. A key before `(` is a method, and `.?` or `[` ends the chain. */
const NAMED_PATH = /(?<![\w.?])(?:self|values)((?:\.\w+\b(?!\())*)(?:\.\?(\w+))?/g;

/**
 * The value paths that CEL expressions name. `required` must exist in the addon. `read` also has an optional last key:
 * for `self.?name`, `required` is the root and `read` is `name`, so that only that value is converted.
 */
export function pathsNamedIn(expressions: (string | undefined)[]): { required: Path; read: Path }[] {
  return expressions.flatMap((expression = '') =>
    [...expression.matchAll(NAMED_PATH)].map(([, chain = '', optional]) => {
      const required = chain.split('.').slice(1);
      return { required, read: optional ? [...required, optional] : required };
    }),
  );
}

export function expressionsOf(rule: JsonObject): (string | undefined)[] {
  return ['rule', 'messageExpression', 'fixExpression', 'suggestionExpression'].map((keyword) => textAt(rule, keyword));
}
