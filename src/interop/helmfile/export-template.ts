/** One text for several environments: what they share stands once, and the rest under conditions on the environment. */

/** Stands in a line for the name of the environment. It is a private-use character, which no name or address has. */
export const ENVIRONMENT = '\ue000';
/** Starts a line that is an action of the template, and not text. */
const ACTION = '\ue001';

/** The lines that each environment wants, by its name. The name is empty for a project without environments. */
export type Variants = ReadonlyMap<string, readonly string[]>;

export function mergeVariants(variants: Variants): string[] {
  const [first = [], ...others] = variants.values();
  const differing = first.findIndex((line, index) => others.some((lines) => lines[index] !== line));
  const shared = differing === -1 ? first.length : differing;
  const groups = new Map<string, string[]>();
  for (const [name, lines] of variants) {
    const rest = lines.slice(shared).join('\n');
    if (rest) groups.set(rest, [...(groups.get(rest) ?? []), name]);
  }
  return [
    ...naming([...variants.keys()], first.slice(0, shared)),
    ...[...groups].flatMap(([rest, names]) => onlyIn(names, naming(names, rest.split('\n')))),
  ];
}

export function onlyIn(names: readonly string[], lines: readonly string[]): string[] {
  return [action(`if eq .Environment.Name ${names.map((name) => `"${name}"`).join(' ')}`), ...lines, action('end')];
}

export function action(code: string): string {
  return `${ACTION}{{- ${code} }}`;
}

export function isTemplate(lines: readonly string[]): boolean {
  return lines.some((line) => line.startsWith(ACTION) || line.includes(ENVIRONMENT));
}

/** The lines in Go's template language, in which braces that are text need an escape. */
export function asTemplate(lines: readonly string[]): string[] {
  return lines.map((line) =>
    line.startsWith(ACTION)
      ? line.slice(ACTION.length)
      : line.replaceAll('{{', '{{ "{{" }}').replaceAll(ENVIRONMENT, '{{ .Environment.Name }}'),
  );
}

/** For lines that only one environment has, replaces the `ENVIRONMENT` marker by that environment's name. */
function naming([name = '', ...others]: readonly string[], lines: readonly string[]): readonly string[] {
  return others.length ? lines : lines.map((line) => line.replaceAll(ENVIRONMENT, name));
}
