import { formatPath, type Path } from '../../data/path.ts';
import type { Field, Form } from '../field.ts';
import { childrenOf } from './tree.ts';

/**
 * The form with key-value rows for each map that has a field for every known key, so that any other key can be added.
 * The rows follow the last field of their map. Where that is a guide's, they go into a last section instead.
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
  // A guide may single out a key deep within a field that already takes any keys.
  const isWithinFree = ({ path }: Field): boolean =>
    path.some((_, depth) => free.has(formatPath(path.slice(0, depth))));
  const followed = new Set([...lastMembers.values()].filter((field) => !isWithinFree(field)));

  const extend = (fields: Field[]): Field[] =>
    fields.flatMap((field) => {
      const children = childrenOf(field);
      const extended: Field = children ? { ...field, control: { kind: 'object', fields: extend(children) } } : field;
      return followed.has(field) ? [extended, otherKeysOf(field.path.slice(0, -1))] : [extended];
    });
  const groups = form.groups.map((group) => (group.guided ? group : { ...group, fields: extend(group.fields) }));
  const displaced = form.groups
    .flatMap(({ guided, fields }) => (guided ? fields : []))
    .filter((field) => followed.has(field))
    .map(({ path }) => otherKeysOf(path.slice(0, -1)));
  if (displaced.length) groups.push({ id: 'other-keys', title: 'Other keys', folded: true, fields: displaced });
  return { ...form, groups };
}

function otherKeysOf(path: Path): Field {
  const control = { kind: 'map', value: { kind: 'scalar' } } as const;
  return { path, label: `Other keys of ${formatPath(path)}`, required: false, secret: false, otherKeys: true, control };
}
