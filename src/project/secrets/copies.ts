import type { Span } from '../../fields/secrets/spans.ts';

const PREFIX_LENGTH = 6;

/** Short texts, numbers and plain words, such as `postgres`, turn up elsewhere by chance. */
export function isDistinctive(text: string): boolean {
  return text.length >= PREFIX_LENGTH && !/^(?:[a-z._-]+|[\d.]+)$/.test(text);
}

/** Finds known credentials in other texts, in a time that does not grow with their number. */
export class KnownCredentials {
  private readonly texts = new Set<string>();
  private readonly lengthsByPrefix = new Map<string, Set<number>>();

  add(text: string): void {
    if (!isDistinctive(text)) return;
    this.texts.add(text);
    const prefix = text.slice(0, PREFIX_LENGTH);
    this.lengthsByPrefix.set(prefix, (this.lengthsByPrefix.get(prefix) ?? new Set<number>()).add(text.length));
  }

  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    for (let start = 0; this.texts.size && start + PREFIX_LENGTH <= text.length; start++) {
      const lengths = this.lengthsByPrefix.get(text.slice(start, start + PREFIX_LENGTH));
      if (!lengths) continue;
      const length = Math.max(0, ...[...lengths].filter((each) => this.texts.has(text.slice(start, start + each))));
      if (!length) continue;
      spans.push({ start, end: Math.min(text.length, start + length) });
      start += length - 1;
    }
    return spans;
  }
}
