import { formatPath } from '../../data/path.ts';
import type { Field, FieldGroup } from '../field.ts';
import { FieldMaker } from '../form/controls.ts';
import { takeFields } from '../form/tree.ts';
import type { Shape } from '../shape/shape.ts';
import { shapeAt } from './fit.ts';
import { type Guide, type Setting, settingsOf } from './guide.ts';

/** The guide's sections, and then the addon's own, folded and without the fields that the guide has taken. */
export function guidedGroups(guide: Guide, guideRoot: Shape, own: FieldGroup[]): FieldGroup[] {
  const guided = new Set(settingsOf(guide).map(({ path }) => formatPath(path)));
  const replaced = new Map<string, Field>();
  const take = (field: Field): boolean => {
    const name = formatPath(field.path);
    if (guided.has(name)) replaced.set(name, field);
    return guided.has(name);
  };
  const rest = own.map((group) => ({
    ...group,
    title: group.id === 'main' ? 'More settings' : group.title,
    folded: true,
    fields: takeFields(group.fields, take),
  }));
  const first = guide.groups.map(({ title, description, settings }, index) => ({
    id: `guide-${index + 1}`,
    title,
    description,
    folded: false,
    guided: true,
    fields: settings.map((setting) => fieldOf(setting, guideRoot, replaced.get(formatPath(setting.path)))),
  }));
  return [...first, ...rest.filter(({ fields }) => fields.length)];
}

/** What the addon itself requires or keeps secret stays so. */
function fieldOf({ path }: Setting, guideRoot: Shape, own: Field | undefined): Field {
  const field = new FieldMaker().fieldOf(shapeAt(guideRoot, path) as Shape, path, 0);
  return {
    ...field,
    required: field.required || own?.required === true,
    secret: field.secret || (own?.secret === true && !field.neverSecret),
  };
}
