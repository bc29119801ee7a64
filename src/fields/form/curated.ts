import { getKey, type JsonObject } from '../../data/json.ts';
import { startsWith } from '../../data/path.ts';
import type { Field, FieldGroup, Preset } from '../field.ts';
import { listAt, objectAt, textAt } from '../shape/schema.ts';
import type { Shape } from '../shape/shape.ts';
import { childrenOf } from './tree.ts';

/** The sections that `x-groups` and `x-group` ask for. A field that names no known section goes into a last one. */
export function curatedGroups(schema: JsonObject, fields: Field[], shapes: Map<Field, Shape>): FieldGroup[] {
  const groups = listAt(schema, 'x-groups').map(
    (group): FieldGroup => ({
      id: textAt(group, 'id') ?? '',
      title: textAt(group, 'title') ?? '',
      description: textAt(group, 'description'),
      folded: getKey(group, 'folded') === true,
      fields: [],
    }),
  );
  const other: FieldGroup = { id: '(other)', title: 'Other', folded: true, fields: [] };

  /** Returns the fields that stay in the parent's section. */
  function place(siblings: Field[], home: FieldGroup | undefined): Field[] {
    return siblings.flatMap((field) => {
      // A field for one key of a map is a sibling of the map's field, and inherits its `x-group`.
      const map = siblings.find(({ path }) => path.length === field.path.length - 1 && startsWith(field.path, path));
      const id = [field, map].map((of) => of && textAt(shapes.get(of)?.schema, 'x-group')).find(Boolean);
      const group = groups.find((candidate) => candidate.id === id) ?? home ?? other;
      const children = childrenOf(field);
      const staying = children && place(children, group);
      if (staying?.length === 0) return [];
      const placed: Field = staying ? { ...field, control: { kind: 'object', fields: staying } } : field;
      if (group === home) return [placed];
      group.fields.push(placed);
      return [];
    });
  }

  place(fields, undefined);
  return [...groups, other];
}

export function presetsOf(schema: JsonObject): Preset[] {
  return listAt(schema, 'x-presets').map((preset) => ({
    id: textAt(preset, 'id') ?? '',
    title: textAt(preset, 'title') ?? '',
    description: textAt(preset, 'description') ?? '',
    values: objectAt(preset, 'values'),
  }));
}
