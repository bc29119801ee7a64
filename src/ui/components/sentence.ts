/** Ends a text with a full stop. A tool's own message may lack one, and would run into the advice after it. */
export function withFullStop(text: string): string {
  const trimmed = text.trimEnd();
  return /[.!?…]$/.test(trimmed) ? trimmed : `${trimmed}.`;
}
