/** Lists the first few items for use in a sentence, and says how many more there are. */
export function listSome(items: readonly string[], most = 5): string {
  const more = items.length - most;
  return more > 1 ? `${items.slice(0, most).join(', ')} and ${more} more` : items.join(', ');
}
