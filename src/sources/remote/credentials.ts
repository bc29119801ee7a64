const LOGIN = /^(\w+:\/\/)[^/?#]*@/;
const SECRET_PARAMETER = /token|sig|key|secret|pass|credential|auth|jwt/i;

/** A source as it may stand in a project or a link: without `user:password@`, and without a query that grants access. */
export function withoutCredentials(source: string): string {
  const [, query = ''] = /^[^?#]*(\?[^#]*)/.exec(source) ?? [];
  const isSecret = [...new URLSearchParams(query).keys()].some((name) => SECRET_PARAMETER.test(name));
  return (isSecret ? source.replace(query, '') : source).replace(LOGIN, '$1');
}
