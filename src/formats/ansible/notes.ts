/** What the user should know about a render that succeeded. */
import type { Finding } from '../../data/finding.ts';
import type { JsonObject } from '../../data/json.ts';
import { formatPath, getAt } from '../../data/path.ts';
import { uniquePaths } from '../../data/path-set.ts';
import type { TemplateError } from '../../template/errors.ts';
import type { Dict } from '../../template/jinja/index.ts';
import { type Deps, pathsOf } from '../../template/trace.ts';
import type { Part } from '../addon.ts';
import { KUBE_VERSION } from './kube-version.ts';
import { baseName } from './paths.ts';
import { type Job, looksLikeManifest } from './plan.ts';
import type { Role } from './role.ts';
import type { TaskRun } from './tasks/run.ts';
import type { Loaded } from './variables.ts';
import { vaultedPaths } from './vault.ts';

/** The file of `vars` that sets this variable, which in Ansible beats an inventory. */
export function outrankingFile({ vars }: Role, name: string): string | undefined {
  return vars.findLast(({ variables }) => variables.get(name))?.name;
}

/** Whether `vars` holds this variable encrypted, in whole or in part, so that the user has to enter it all the same. */
export function isVaultedVar({ vars }: Role, name: string): boolean {
  const written = vars.map(({ variables }) => variables.get(name)).findLast(Boolean);
  return !!written && vaultedPaths(written.value).length > 0;
}

export function outrankedValues({ role, reach }: Loaded, overrides: Dict): Finding[] {
  return overrides.keys().flatMap((key): Finding[] => {
    const name = String(key);
    const file = reach.uses.has(name) && outrankingFile(role, name);
    if (!file || isVaultedVar(role, name)) return [];
    return [
      {
        severity: 'warning',
        rule: 'needs-extra-vars',
        message: `${name} is set in ${file}, which wins over group_vars.`,
        fix: 'Give Ansible these values with -e @FILE, or remove this one.',
        field: [name],
      },
    ];
  });
}

/** YAML reads a bare `1.30` as 1.3, which would quietly become the target. */
export function shortenedVersion(overrides: Dict): Finding[] {
  const version = overrides.get(KUBE_VERSION)?.value;
  if (typeof version !== 'number' || !/^1\.[1-9]$/.test(String(version))) return [];
  return [
    {
      severity: 'warning',
      rule: 'unquoted-text',
      message: `${KUBE_VERSION} is written without quotes, so it is read as the number ${version}.`,
      fix: `Put it in quotes, such as "${version}0".`,
      field: [KUBE_VERSION],
    },
  ];
}

export const textAsList = {
  id: 'text-as-list',
  severity: 'warning',
  summary: 'No Jinja template loops over the characters of a value that is a text.',
  fix: 'Make it a list, even if it has one item.',
} as const;

/** Python takes a text for a list of its characters. `looped` has each such text by the values that it came from. */
export function loopedTexts(looped: ReadonlyMap<Deps, string>, values: JsonObject): Finding[] {
  const fields = [...looped].flatMap(([deps, text]) =>
    pathsOf(deps).filter((path) => text.length > 1 && getAt(values, path) === text),
  );
  return uniquePaths(fields).map((field) => ({
    severity: textAsList.severity,
    rule: textAsList.id,
    message: `${formatPath(field)} is a text where a template expects a list, so the template loops over its characters.`,
    fix: textAsList.fix,
    field,
    suggestion: String(getAt(values, field)).split(/ *, */),
  }));
}

export function undecided(jobs: Job[], gap: TemplateError | undefined): Finding[] {
  const doubts = new Map(
    jobs.flatMap(({ file, doubt }) => (doubt && looksLikeManifest(file.text) ? [[file, doubt]] : [])),
  );
  const note = (message: string, { field }: TemplateError): Finding => ({
    severity: 'info',
    rule: 'task-undecided',
    message,
    fix: 'Set the value, or switch templates off yourself.',
    field,
  });
  return [
    ...(gap ? [note(`The role's list of templates cannot be followed, so all are shown: ${gap.message}.`, gap)] : []),
    ...[...doubts].map(([file, doubt]) =>
      note(`${baseName(file.name)} is shown although its condition is open: ${doubt.message}.`, doubt),
    ),
  ];
}

export function unopenedRoles(unseen: TaskRun['unseen']): Finding[] {
  const names = new Set(unseen.filter(({ what }) => what === 'role').map(({ name }) => name));
  return [...names].map((name) => ({
    severity: 'info',
    rule: 'task-undecided',
    message: `The role also runs the role ${name}, which is left out with its variables and templates.`,
    fix: name.includes('{{') ? 'Open that role by itself.' : 'Open the folder that holds both roles.',
  }));
}

/** Without it, a template that lost its `kind` and `metadata` would pass every check. */
export function onlyText(parts: readonly Part[]): Finding[] {
  const shown = parts.find(({ text }) => text.trim());
  if (!shown || parts.some(({ use }) => use === 'manifest')) return [];
  return [
    {
      severity: 'warning',
      rule: 'only-text',
      message: 'The output holds no Kubernetes object, so it is shown as text, and neither checked nor applied.',
      fix: 'If it is meant as a manifest, give it an apiVersion, a kind and metadata.',
      template: { file: shown.file, line: 1 },
    },
  ];
}

export function notRendered({ file }: Job, { message, field, span }: TemplateError): Finding {
  return {
    severity: 'info',
    rule: 'text-not-rendered',
    message: `${baseName(file.name)} is not a manifest, and is left out: ${message}.`,
    fix: 'Set the value to see this file, or switch the template off.',
    field,
    template: span,
  };
}
