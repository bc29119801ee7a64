const MAX_LISTED = 5;

/** The first few items for a sentence, and how many more there are. */
export function listSome(items: readonly string[]): string {
  const more = items.length - MAX_LISTED;
  return more > 1 ? `${items.slice(0, MAX_LISTED).join(', ')} and ${more} more` : items.join(', ');
}
