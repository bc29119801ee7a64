const DNS_PART = /^[a-z\d]([-a-z\d]*[a-z\d])?$/;
const LABEL_NAME = /^[A-Za-z\d]([-\w.]*[A-Za-z\d])?$/;

/** RFC 1123, as for a namespace or a container: at most 63 lower-case letters, digits and inner hyphens. */
export function isDnsLabel(text: string): boolean {
  return text.length <= 63 && DNS_PART.test(text);
}

/** The rule for most object names. Kubernetes limits the whole name to 253 characters, and does not limit its parts. */
export function isDnsSubdomain(text: string): boolean {
  return text.length <= 253 && text.split('.').every((part) => DNS_PART.test(part));
}

/** Kubernetes's qualified name: a name of at most 63 characters, optionally behind a DNS subdomain and a slash. */
export function isLabelKey(text: string): boolean {
  const slash = text.indexOf('/');
  const name = text.slice(slash + 1);
  return (slash === -1 || isDnsSubdomain(text.slice(0, slash))) && name !== '' && isLabelValue(name);
}

export function isLabelValue(text: string): boolean {
  return text === '' || (text.length <= 63 && LABEL_NAME.test(text));
}
