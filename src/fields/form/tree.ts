import type { Field } from '../field.ts';

export function childrenOf({ control }: Field): Field[] | undefined {
  return control.kind === 'object' ? control.fields : undefined;
}

/** The fields that have a control, without the objects around them. */
export function leavesOf(fields: Field[]): Field[] {
  return fields.flatMap((field) => {
    const children = childrenOf(field);
    return children ? leavesOf(children) : [field];
  });
}

/** The tree without the fields that `take` claims, and without the objects that this leaves empty. */
export function takeFields(fields: Field[], take: (field: Field) => boolean): Field[] {
  return fields.flatMap((field): Field[] => {
    if (take(field)) return [];
    const children = childrenOf(field);
    if (!children) return [field];
    const rest = takeFields(children, take);
    return rest.length ? [{ ...field, control: { kind: 'object', fields: rest } }] : [];
  });
}
