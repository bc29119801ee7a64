/**
 * A text that records how much of it a regular expression reads. re2js cannot be told to stop and does not report its
 * work, but it reads its input only through the two methods that this class overrides.
 */
export class WatchedText extends String {
  /** The highest offset that the matcher has read since the caller last reset this field. */
  furthest = 0;
  /** How many characters the searches for literal text have passed over since the caller last reset this field. */
  skipped = 0;

  constructor(private readonly text: string) {
    super(text);
  }

  override charCodeAt(offset: number): number {
    if (offset > this.furthest) this.furthest = offset;
    return this.text.charCodeAt(offset);
  }

  override indexOf(literal: string, from = 0): number {
    const found = this.text.indexOf(literal, from);
    this.skipped += (found === -1 ? this.text.length : found) - from;
    return found;
  }
}
