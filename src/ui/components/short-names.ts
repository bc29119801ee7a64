/**
 * A function that drops the prefix which most of the names share, such as the release's name. In a narrow list, the
 * prefix would otherwise be all that is seen of them.
 */
export function nameShortener(names: readonly string[]): (name: string) => string {
  const counts = new Map<string, number>();
  for (const name of names) {
    for (const { index } of name.matchAll(/[-:]/g)) {
      const prefix = name.slice(0, index);
      counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    }
  }
  const shared = [...counts].filter(([, count]) => count > Math.max(2, names.length / 2)).map(([prefix]) => prefix);
  const [prefix] = shared.sort((a, b) => b.length - a.length);
  return (name) =>
    prefix && name.startsWith(prefix) && /^[-:]./.test(name.slice(prefix.length))
      ? `…${name.slice(prefix.length + 1)}`
      : name;
}
