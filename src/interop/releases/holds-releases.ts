/** Whether a text has Helm's release Secrets. It stands apart, so that asking loads none of the code that reads them. */
export function holdsReleases(text: string): boolean {
  return /^[ -]*"?type"?: "?helm\.sh\/release\.v1/m.test(text);
}
