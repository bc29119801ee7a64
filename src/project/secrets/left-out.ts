import type { Json, JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { nameOf } from '../../fields/secrets/names.ts';

/**
 * Stands where a credential was taken out of a list or a longer text whose rest is kept. It is plain text in YAML, JSON,
 * XML, a shell command and `--set`.
 */
export const PLACEHOLDER = /__LEFT_OUT(?:_[A-Z\d]+)+__/g;

/** The values that have a placeholder in them. */
export function placeholderPaths(values: JsonObject | undefined): Path[] {
  if (!values || !holdsPlaceholder(JSON.stringify(values))) return [];
  return leavesOf(values, 'list-items')
    .filter(({ value }) => holdsPlaceholder(value))
    .map(({ path }) => path);
}

export function holdsPlaceholder(value: Json): boolean {
  return typeof value === 'string' && value.search(PLACEHOLDER) !== -1;
}

/** The placeholders of one file, each with the credential that it stands for. */
export class Placeholders {
  readonly credentials = new Map<string, Json>();
  private readonly counts = new Map<string, number>();
  private readonly taken: Set<string>;

  /** `text` is the file, whose own placeholders are not given out again. */
  constructor(text: string) {
    this.taken = new Set(text.match(PLACEHOLDER));
  }

  /** `label` is the key or the name under which the credential stands. */
  add(label: string, credential: Json): string {
    const stem =
      nameOf(label)
        .toUpperCase()
        .match(/[A-Z\d]+/g)
        ?.join('_') ?? 'SECRET';
    let name: string;
    do {
      const count = (this.counts.get(stem) ?? 0) + 1;
      this.counts.set(stem, count);
      name = `__LEFT_OUT_${stem}${count > 1 ? `_${count}` : ''}__`;
    } while (this.taken.has(name));
    this.taken.add(name);
    this.credentials.set(name, credential);
    return name;
  }

  /** The text with a placeholder for each span. */
  mask(label: string, text: string, spans: readonly { start: number; end: number }[]): string {
    const pieces = spans.map(
      ({ start, end }, index) =>
        text.slice(spans[index - 1]?.end ?? 0, start) + this.add(label, text.slice(start, end)),
    );
    return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
  }
}
