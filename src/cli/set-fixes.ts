import type { Finding } from '../data/finding.ts';
import { isObject, type Json } from '../data/json.ts';
import { isTextLayer, SET_OPTIONS, type SetFlag } from '../data/layer.ts';
import { formatPath, getAt, type Path } from '../data/path.ts';
import { shellQuote } from '../data/shell.ts';
import { Evaluator } from '../pipeline/evaluator.ts';
import { dottedArgument } from '../pipeline/review/mangled.ts';
import { PROJECT_FILE, type Project } from '../project/project.ts';
import type { Environment, Installation } from '../project/resolve.ts';
import type { Context } from './context.ts';
import { causePath } from './spec-places.ts';

/** How many candidate arguments are tried. Each costs a render. */
const MAX_TRIALS = 12;

interface Argument {
  flag: SetFlag;
  assignment: string;
}

/**
 * Rewrites the fixes for values that came from `--set`. The findings advise on files, and the quotes that help there
 * do nothing on a command line.
 */
export function withSetFixes(
  findings: readonly Finding[],
  installation: Installation,
  environment: Environment,
  project: Project,
  context: Context,
): readonly Finding[] {
  const { evaluators, library } = context;
  const { layers } = installation;
  const run = layers.every(isTextLayer) ? undefined : evaluators.pipelineOf(installation).run();
  if (!run) return findings;
  const isFromArgument = (path: Path): boolean => 'flag' in (layers[run.written.layerOf(path)] ?? {});
  const aside = new Evaluator(library);
  let trials = 0;

  /** Whether the argument removes the finding and brings no other error. That depends on how the template prints it. */
  function cures({ rule, message }: Finding, { flag, assignment }: Argument): boolean {
    if (++trials > MAX_TRIALS) return false;
    const layer = { name: PROJECT_FILE, flag, assignments: [assignment], scope: 'environment' } as const;
    const installations = environment.installations.map((other) =>
      other === installation ? { ...other, layers: [...layers, layer] } : other,
    );
    const after = aside.evaluate({ ...environment, installations })[environment.installations.indexOf(installation)];
    const remaining = after?.findings ?? [];
    const errorsIn = (list: readonly Finding[]): number => list.filter(({ severity }) => severity === 'error').length;
    return (
      errorsIn(remaining) < errorsIn(findings) &&
      !remaining.some((other) => other.rule === rule && other.message === message)
    );
  }

  function withFix(finding: Finding, { flag, assignment }: Argument): Finding {
    const argument = causePath(finding, project, installation, context)
      ? `{${flag}: [${JSON.stringify(assignment)}]}`
      : `${SET_OPTIONS[flag]} ${shellQuote(assignment)}`;
    return { ...finding, fix: `Give it as ${argument} instead.` };
  }

  return findings.map((finding) => {
    const { rule, field, suggestion, inKey } = finding;
    if (!field?.length || !isFromArgument(field)) return finding;
    const value = getAt(run.overrides, field) ?? null;
    if (suggestion !== undefined && !inKey) return withFix(finding, argumentFor(field, suggestion));
    const key = String(field.at(-1));
    if (rule === 'unknown-value' && key.includes('.')) {
      const nested = formatPath([...field.slice(0, -1), ...key.split('.')]);
      return { ...finding, fix: `A backslash keeps a dot within one key. For nested keys, write ${nested}.` };
    }
    if (rule !== 'wrong-type') return finding;
    // If a text in place of this map removes the finding, `--set` has most likely split a key at its dots.
    const split = [field, ...(isObject(value) ? Object.keys(value) : []).map((inner) => [...field, inner])].find(
      (path) => dottedArgument(path, run) && cures(finding, argumentFor(path, 'text')),
    );
    const whole = split && dottedArgument(split, run);
    if (whole) return { ...finding, fix: `A dot split the key. Put a backslash before each dot within it: ${whole}.` };
    const retyped = scalarsIn(value, field)
      .filter(([path]) => isFromArgument(path))
      .flatMap(([path, scalar]) => otherTypes(scalar).map((other) => argumentFor(path, other)));
    const cure = retyped.find((argument) => cures(finding, argument));
    return cure ? withFix(finding, cure) : finding;
  });
}

/** The plainest argument that gives exactly this value, in every format. */
function argumentFor(path: Path, value: Json): Argument {
  const key = formatPath(path);
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return { flag: 'set', assignment: `${key}=${value}` };
  if (typeof value === 'string' && !/[\\,{]/.test(value)) return { flag: 'setString', assignment: `${key}=${value}` };
  return { flag: 'setJson', assignment: `${key}=${JSON.stringify(value)}` };
}

function scalarsIn(value: Json, path: Path): [Path, Json][] {
  if (Array.isArray(value)) return value.flatMap((item, index) => scalarsIn(item, [...path, index]));
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => scalarsIn(item, [...path, key]));
  return [[path, value]];
}

/** The same scalar as text, as a number or a boolean, and with quotes of its own for a template that prints it bare. */
function otherTypes(scalar: Json): Json[] {
  const text = String(scalar);
  if (typeof scalar !== 'string') return [text, `"${text}"`];
  return [...(/^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(text) ? [JSON.parse(text)] : []), JSON.stringify(text)];
}
