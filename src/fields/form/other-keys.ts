import { formatPath, type Path } from '../../data/path.ts';
import type { Field, Form } from '../field.ts';
import { childrenOf } from './tree.ts';

/**
 * The form with key-value rows for each map that has a field for every known key, so that any other key can be added.
 * The rows follow the last field of their map.
 */
export function withOtherKeys(form: Form): Form {
  const lastMembers = new Map<string, Field>();
  const free = new Set<string>();
  const survey = (fields: Field[]): void => {
    for (const field of fields) {
      const children = childrenOf(field);
      if (field.path.length > 1) lastMembers.set(formatPath(field.path.slice(0, -1)), field);
      if (children) survey(children);
      else free.add(formatPath(field.path));
    }
  };
  for (const { fields } of form.groups) survey(fields);
  const followed = new Set([...lastMembers].flatMap(([map, field]) => (free.has(map) ? [] : [field])));

  const extend = (fields: Field[]): Field[] =>
    fields.flatMap((field) => {
      const children = childrenOf(field);
      const extended: Field = children ? { ...field, control: { kind: 'object', fields: extend(children) } } : field;
      return followed.has(field) ? [extended, otherKeysOf(field.path.slice(0, -1))] : [extended];
    });
  return { ...form, groups: form.groups.map((group) => ({ ...group, fields: extend(group.fields) })) };
}

function otherKeysOf(path: Path): Field {
  const control = { kind: 'map', value: { kind: 'scalar' } } as const;
  return { path, label: `Other keys of ${formatPath(path)}`, required: false, secret: false, otherKeys: true, control };
}
