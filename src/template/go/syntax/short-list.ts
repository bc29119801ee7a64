/** The one empty list of all trees. `appended` never changes it. */
export const NONE: never[] = [];

/** Most lists of a tree have a few members, and one that grows by `push` reserves room for seventeen. */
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
