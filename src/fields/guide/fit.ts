import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path, startsWith } from '../../data/path.ts';
import { convert } from '../check/types.ts';
import type { Field } from '../field.ts';
import { leavesOf } from '../form/tree.ts';
import { typesOf } from '../shape/schema.ts';
import type { Shape } from '../shape/shape.ts';
import { expressionsOf, fieldPathOf, type Guide, pathsNamedIn, type Setting } from './guide.ts';

export function shapeAt(root: Shape, path: Path): Shape | undefined {
  return path.reduce((shape: Shape | undefined, key) => shape?.children.get(String(key)), root);
}

/** Whether the addon has this value. Defaults count too, since a map that takes any key has no shapes for its keys. */
function isDeclared(root: Shape, path: Path): boolean {
  return shapeAt(root, path) !== undefined || getAt(root.default, path) !== undefined;
}

/** The guide without the settings, preset values and rules that this version of the addon has no place for. */
export function fitGuide(guide: Guide, root: Shape, fields: Field[]): Guide {
  const groups = guide.groups
    .map((group) => ({ ...group, settings: group.settings.filter((setting) => fits(setting, root)) }))
    .filter(({ settings }) => settings.length);
  const guided = groups.flatMap(({ settings }) => settings.map(({ path }) => path));
  // A field with a control of its own, such as a map or a YAML editor, takes any keys below it.
  const open = [...guided, ...leavesOf(fields).map(({ path }) => path)];
  const hasPlace = (path: Path): boolean =>
    isDeclared(root, path) ||
    guided.some((setting) => startsWith(setting, path)) ||
    open.some((field) => startsWith(path, field));
  return {
    groups,
    presets: guide.presets.flatMap((preset) => {
      const values = keepValues(preset.values, [], hasPlace);
      return isEmpty(values) && !isEmpty(preset.values) ? [] : [{ ...preset, values }];
    }),
    rules: guide.rules.filter(
      (rule) =>
        hasPlace(fieldPathOf(rule)) && pathsNamedIn(expressionsOf(rule)).every(({ required }) => hasPlace(required)),
    ),
    samples: guide.samples,
  };
}

/** A setting fits where the addon has its value, and has not given it another type. */
function fits({ path, anchor, schema }: Setting, root: Shape): boolean {
  if (!isDeclared(root, anchor)) return false;
  const holder = getAt(root.default, anchor);
  const isUnset = (value: Json | undefined): value is undefined | null | '' => (value ?? '') === '';
  if (path.length > anchor.length && !isUnset(holder) && !isObject(holder)) return false;
  const value = getAt(root.default, path);
  return isUnset(value) || convert(value, typesOf(schema)) !== undefined;
}

function keepValues(values: JsonObject, base: Path, hasPlace: (path: Path) => boolean): JsonObject {
  const kept = Object.entries(values).flatMap(([key, value]): [string, Json][] => {
    const path = [...base, key];
    if (!hasPlace(path)) return [];
    if (!isObject(value) || isEmpty(value)) return [[key, value]];
    const inner = keepValues(value, path, hasPlace);
    return isEmpty(inner) ? [] : [[key, inner]];
  });
  return Object.fromEntries(kept);
}

function isEmpty(values: JsonObject): boolean {
  return Object.keys(values).length === 0;
}
