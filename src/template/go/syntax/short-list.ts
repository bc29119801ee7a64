/** An empty list that all syntax trees share, to save memory. `appended` never changes it. */
export const NONE: never[] = [];

/**
 * Appends an item, and returns the list to keep. Short lists are copied at their exact size, because `push` makes V8
 * reserve room for 17 items, and most lists in a tree have only a few.
 */
export function appended<T>(list: T[], item: T): T[] {
  const { 0: first, 1: second, 2: third } = list as [T, T, T];
  switch (list.length) {
    case 0:
      return [item];
    case 1:
      return [first, item];
    case 2:
      return [first, second, item];
    case 3:
      return [first, second, third, item];
    default:
      list.push(item);
      return list;
  }
}
