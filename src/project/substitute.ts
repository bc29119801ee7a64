/** `$$`, or `${…}` with at most one level of further variables within. */
const EXPRESSION = /\$\$|\$\{((?:[^{}\n]|\{[^{}\n]*\})+)\}/g;

/**
 * Replaces `${NAME}` and its shell forms, as Flux does after a build. `$$` is a dollar sign. An expression stays as it
 * is written, and `onUnknown` is told, where `lookUp` does not know its variable or its form is none of these.
 */
export function substitute(
  text: string,
  lookUp: (name: string) => string | undefined,
  onUnknown?: (expression: string) => void,
): string {
  return text.replace(EXPRESSION, (expression, body: string | undefined) => {
    if (body === undefined) return '$';
    const [, counts, name, operation = ''] = /^(#?)([A-Za-z_]\w*|\d+)(.*)$/.exec(body) ?? [];
    const value = name === undefined ? undefined : lookUp(name);
    const result = value === undefined ? value : apply(value, operation, (rest) => substitute(rest, lookUp, onUnknown));
    if (result === undefined) onUnknown?.(expression);
    return result === undefined ? expression : counts ? String(result.length) : result;
  });
}

function apply(value: string, operation: string, expand: (text: string) => string): string | undefined {
  if (!operation) return value;
  const [, fallback] = /^(?::[-=]|=)(.*)$/.exec(operation) ?? [];
  if (fallback !== undefined) return value || expand(fallback);
  if (operation === '^^') return value.toUpperCase();
  if (operation === ',,') return value.toLowerCase();
  const [, from, length] = /^:(\d+)(?::(\d+))?$/.exec(operation) ?? [];
  if (from !== undefined) return value.slice(Number(from), length ? Number(from) + Number(length) : undefined);
  const [, all, sought, replacement = ''] = /^\/(\/?)([^/#%\\$][^/\\$]*)\/([^\\$]*)$/.exec(operation) ?? [];
  if (sought !== undefined) return all ? value.replaceAll(sought, replacement) : value.replace(sought, replacement);
  const [, side, affix] = /^([#%])\1?([^*?[\\$]+)$/.exec(operation) ?? [];
  if (affix === undefined) return undefined;
  if (side === '#') return value.startsWith(affix) ? value.slice(affix.length) : value;
  return value.endsWith(affix) ? value.slice(0, -affix.length) : value;
}
