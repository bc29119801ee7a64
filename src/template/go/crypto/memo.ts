const MAX_ENTRIES = 200;

/** Keeps the results of slow work from one render to the next. The least recently used go first. */
export class Memo<T> {
  private readonly results = new Map<string, T>();

  get(key: string, make: () => T): T {
    const result = this.results.get(key) ?? make();
    this.results.delete(key);
    this.results.set(key, result);
    if (this.results.size > MAX_ENTRIES) this.results.delete(this.results.keys().next().value as string);
    return result;
  }
}
