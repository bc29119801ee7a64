import { RE2JS } from 're2js';

const PATH_TOKEN = /\\.|\[(?:\\.|[^\]\\])+\]|./gsu;
const FILES_TOKEN = /\*\*|\\.|\[(?:\\.|[^\]\\])+\]|./gsu;

/**
 * A test for whole paths, or undefined for a malformed pattern. `path` is Go's `filepath.Match`, for `.helmignore`.
 * `files` is for `.Files.Glob`: it adds `{a,b}`, and a `**` that crosses slashes even inside a name.
 */
export function compileGlob(pattern: string, dialect: 'path' | 'files'): ((path: string) => boolean) | undefined {
  // Most rules of a `.helmignore` are a name or an ending, and compiling costs more than matching a whole chart.
  const [, star, plain] = /^(\*?)([\w.~-]+)$/.exec(pattern) ?? [];
  if (plain) return star ? (path) => path.endsWith(plain) && !path.includes('/') : (path) => path === plain;
  const literal = (token: string): string =>
    `\\x{${token
      .replace(/^\\(?=.)/s, '')
      .codePointAt(0)
      ?.toString(16)}}`;
  const negation = dialect === 'path' ? '^' : '!';
  let source = '';
  let braces = 0;
  for (const [token] of pattern.matchAll(dialect === 'path' ? PATH_TOKEN : FILES_TOKEN)) {
    if (token === '[') return undefined;
    if (token.startsWith('[')) {
      const negated = token[1] === negation;
      const members = token.slice(negated ? 2 : 1, -1);
      source += `[${negated ? '^' : ''}${members.replace(/\\.|[^-]/gsu, literal)}]`;
    } else if (token === '{' && dialect === 'files') {
      braces++;
      source += '(?:';
    } else if (braces && (token === ',' || token === '}')) {
      braces -= Number(token === '}');
      source += token === ',' ? '|' : ')';
    } else {
      source += token === '**' ? '(?s:.*)' : token === '*' ? '[^/]*' : token === '?' ? '[^/]' : literal(token);
    }
  }
  try {
    const expression = RE2JS.compile(source + ')'.repeat(braces));
    const head = /^[\w./-]*/.exec(pattern)?.[0] ?? '';
    return (path) => path.startsWith(head) && expression.matches(path);
  } catch {
    return undefined;
  }
}
