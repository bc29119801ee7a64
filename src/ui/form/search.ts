import type { Field, FieldGroup } from '../../fields/field.ts';
import { childrenOf } from '../../fields/form/tree.ts';
import { matchesSearch } from '../components/search.ts';
import { type FieldLocation, fieldKey } from './field-tree.ts';

const plain = (text: string): string => text.toLowerCase().replace(/[-_.\\\s]/g, '');

/** How well a field that a search matches is named by it. The best is 0. */
function rankOf(field: Field, search: string): number {
  const [key, wanted] = [fieldKey(field), plain(search)];
  const names = [String(field.path.at(-1)), field.label];
  const endings = field.path.map((_, start) => plain(field.path.slice(start).join('')));
  const tiers = [
    endings[0] === wanted,
    endings.includes(wanted) || plain(field.label) === wanted,
    names.some((name) => matchesSearch(name, search)),
    matchesSearch(`${key} ${field.label}`, search),
    true,
  ];
  // The rows for a map's other keys carry the map's name, but its known keys are what is sought.
  return field.otherKeys ? Math.max(3.5, tiers.indexOf(true)) : tiers.indexOf(true);
}

/** The fields that match, those with the search in their own name first, and otherwise in the form's order. */
export function rankMatches(groups: FieldGroup[], search: string): FieldLocation[] {
  const locate = (group: FieldGroup, fields: Field[], parents: Field[]): FieldLocation[] =>
    fields.flatMap((field) => {
      const children = childrenOf(field);
      return children ? locate(group, children, [...parents, field]) : [{ group, parents, field }];
    });
  return groups
    .flatMap((group) => locate(group, group.fields, []))
    .map((location) => ({ location, rank: rankOf(location.field, search) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ location }) => location);
}
