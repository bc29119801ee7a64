const SEPARATORS = /[-_.\\]/g;

/** Whether every word of a search is in the text, whatever its case and whichever separators it is written with. */
export function matchesSearch(text: string, search: string): boolean {
  const plain = (written: string): string => written.toLowerCase().replace(SEPARATORS, '');
  const searched = plain(text);
  return plain(search)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}
