import { relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import type { Severity } from '../data/finding.ts';
import type { InputError, Place } from '../data/input-error.ts';
import { acrossEnvironments, type Located } from './report.ts';
import { formatJson, printable } from './runtime.ts';

const SARIF_LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };
const GITHUB_COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' };

/** A SARIF 2.1.0 log. Paths are relative to `root`, which a code host takes for that of the repository. */
export function formatSarif(findings: readonly Located[], root: string): string {
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  const results = acrossEnvironments(findings).map((finding) => {
    const { rule, severity, own, addon, environments, field } = finding;
    const physicalLocation = own?.file && {
      artifactLocation: { uri: toUri(own.file, root) },
      region: { startLine: own.line ?? 1 },
    };
    return {
      ruleId: rule,
      ruleIndex: rules.indexOf(rule),
      level: SARIF_LEVELS[severity],
      message: { text: describe(finding) },
      locations: physicalLocation ? [{ physicalLocation }] : [],
      properties: { addon, environments, field },
    };
  });
  return formatJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Addonsmith', version, rules: rules.map((id) => ({ id })) } }, results }],
  });
}

/** Workflow commands, which GitHub Actions shows at the lines of a pull request. Paths are as in `formatSarif`. */
export function formatGithub(findings: readonly Located[], root: string): string {
  return acrossEnvironments(findings)
    .map((finding) => workflowCommand(finding.severity, finding.rule, describe(finding), finding.own ?? {}, root))
    .join('');
}

/** Marks the line of an input that cannot be read at all, such as a project file with an unknown key. */
export function formatGithubFailure({ message, place }: InputError, root: string): string {
  return workflowCommand('error', 'Addonsmith', message, place, root);
}

function workflowCommand(
  severity: Severity,
  title: string,
  message: string,
  { file, line = 1 }: Place,
  root: string,
): string {
  const place = file ? { file: pathFrom(root, file) ?? resolve(file), line } : {};
  const properties = Object.entries({ ...place, title }).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const text = message.replace(/[%\r\n]/g, encodeURIComponent);
  return printable(`::${GITHUB_COMMANDS[severity]} ${properties.join(',')}::${text}\n`);
}

function describe({ addon, environments, message, fix }: Located & { environments: string[] }): string {
  return `${addon}${environments.length ? ` in ${environments.join(', ')}` : ''}: ${message}\n${fix}`;
}

function toUri(file: string, root: string): string {
  return pathFrom(root, file)?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(file).href;
}

/** Undefined for a file outside the root. */
function pathFrom(root: string, file: string): string | undefined {
  const path = relative(root, file);
  return path.split(sep)[0] === '..' || resolve(path) === path ? undefined : path.replaceAll(sep, '/');
}
