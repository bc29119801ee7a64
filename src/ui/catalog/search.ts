export interface Searchable {
  /** What it is called. A match here counts most. */
  names: string[];
  /** Any other words that it may be found by. */
  text: string;
}

/** The items that hold every word of the query, the best first. Dashes, dots and case make no difference. */
export function search<T extends Searchable>(items: readonly T[], query: string): T[] {
  const words = wordsOf(query);
  const joined = words.join('');
  const rank = ({ names, text }: T): number => {
    const own = names.map((name) => wordsOf(name).join(''));
    if (own.includes(joined)) return 0;
    if (own.some((name) => name.startsWith(joined))) return 1;
    if (words.every((word) => own.some((name) => name.includes(word)))) return 2;
    const others = wordsOf([...names, text].join(' '));
    return words.every((word) => others.some((other) => other.startsWith(word))) ? 3 : -1;
  };
  return items
    .map((item) => ({ item, rank: rank(item) }))
    .filter((found) => found.rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}
