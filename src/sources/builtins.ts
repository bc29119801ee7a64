import catalog from '../addons/catalog.json';
import type { Files } from '../data/files.ts';
import { encodeText } from '../data/text.ts';

const TEXTS = import.meta.glob<string>('../addons/*/**', {
  query: '?raw',
  import: 'default',
  eager: true,
  exhaustive: true,
});

function filesOf(id: string): Files {
  const folder = `../addons/${id}/`;
  return new Map(
    Object.entries(TEXTS)
      .filter(([path]) => path.startsWith(folder))
      .map(([path, text]) => [path.slice(folder.length), encodeText(text)]),
  );
}

/** The folders under `src/addons` by id, in the catalog's order. The first is what a first visit shows. */
export const BUILTINS: ReadonlyMap<string, Files> = new Map(catalog.map((id) => [id, filesOf(id)]));
