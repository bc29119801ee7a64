import { firstVisit } from 'virtual:first-visit';
import { CATALOG, type CatalogEntry, PURPOSES, STARTER_SETS, type StarterSet } from '../../sources/catalog.ts';
import { plural } from '../components/plural.ts';
import { FORMAT_NAMES } from '../shell/format-names.ts';
import type { Searchable } from './search.ts';

const SETS = 'Starter sets';
const BUILT_IN = 'Built in';

export const GROUPS: readonly string[] = [SETS, ...PURPOSES, BUILT_IN];

/** One row of the catalogue on screen. */
export type Offer = Searchable & { key: string; group: string; title: string; description: string; tags: string[] } & (
    | { kind: 'set'; set: StarterSet }
    | { kind: 'chart'; entry: CatalogEntry }
    | { kind: 'builtin'; id: string }
  );

export const OFFERS: readonly Offer[] = [
  ...STARTER_SETS.map(
    (set): Offer => ({
      kind: 'set',
      set,
      key: `set:${set.id}`,
      group: SETS,
      title: set.title,
      description: set.description,
      tags: [plural(set.members.length, 'addon')],
      names: [set.id, set.title],
      text: `${SETS} ${set.description}`,
    }),
  ),
  ...CATALOG.map(
    (entry): Offer => ({
      kind: 'chart',
      entry,
      key: `catalog:${entry.id}`,
      group: entry.purpose,
      title: entry.title,
      description: entry.description,
      tags: [],
      names: [entry.id, entry.title],
      text: `${entry.purpose} ${entry.keywords} ${entry.description}`,
    }),
  ),
  ...firstVisit.builtins.map(
    ({ id, title, description, format }): Offer => ({
      kind: 'builtin',
      id,
      key: id,
      group: BUILT_IN,
      title: id,
      description,
      tags: [FORMAT_NAMES[format], 'works offline'],
      names: [id, title],
      text: `${BUILT_IN} offline ${FORMAT_NAMES[format]} ${description}`,
    }),
  ),
];
