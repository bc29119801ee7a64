const SPELLINGS = new Map(
  (
    'ACL ACME API ARN AWS CA CIDR CM CNI CPU CRD CRDs CSI CSR DB DNS EBS EKS FIPS FQDN GCE GCP GCS GID GKE GPU gRPC HA HPA ' +
    'HTTP HTTPS IAM ID IDs IO IP IPs IPv4 IPv6 JSON JWT KMS LDAP MTU NFS OAuth OCI OIDC OS OTLP PDB PID PSP PV PVC QPS RBAC ' +
    'S3 SCC SHA SMTP SQL SSH SSL SSO TCP TLS TTL UDP UI UID URI URL URLs VPA VPC YAML'
  )
    .split(' ')
    .map((word) => [word.toLowerCase(), word]),
);
const WORD = /IPv[46]|OAuth|[A-Z]{2,}s(?![a-z])|[A-Z]+\d*(?![a-z])|\p{Lu}?[\p{Ll}\p{Lo}\d]+/gu;

/** The words of a key in any naming style, in lower case: `hostIPs` and `host_ips` both give `host`, `ips`. */
export function wordsOf(key: string): string[] {
  return (key.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** Words as a label: `tls`, `secret` gives "TLS secret". A word is not said twice in a row. */
export function labelOf(words: string[]): string {
  const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
  return words
    .filter((word, index) => word !== words[index - 1])
    .map((word, index) => SPELLINGS.get(word) ?? (index ? word : capitalize(word)))
    .join(' ');
}

/** "a, b or c" */
export function listOr(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} or ${items.at(-1)}` : items.join('');
}
