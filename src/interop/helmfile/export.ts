/** One helmfile for all environments, with the files that it names. */
import { indentLines } from '../../data/yaml/text/write.ts';
import { parseTarget } from '../../pipeline/target.ts';
import { nameRepositories } from '../export/chart-location.ts';
import { INDENT, linesOf, textOfLines } from '../export/document.ts';
import type { ExportedFolder, Exporter } from '../export/exporter.ts';
import { clashNotes, namespaceNotes } from '../export/notes.ts';
import { type PlannedEnvironment, releasesOf } from '../export/plan.ts';
import { helmfileRelease } from './export-release.ts';
import { action, asTemplate, isTemplate, mergeVariants, onlyIn } from './export-template.ts';

export const helmfile: Exporter = {
  obstacleTo: () => undefined,
  gitPartsFor: () => [],
  write: (environments) => [writeFolder(environments)],
};

function writeFolder(environments: readonly PlannedEnvironment[]): ExportedFolder {
  const names = environments.flatMap(({ name }) => name ?? []);
  const repositories = nameRepositories(environments.flatMap(releasesOf).map(({ chart }) => chart));
  const keys = new Set(environments.flatMap(({ addons }) => addons.map(({ key }) => key)));
  const releases = [...keys].map((key) => helmfileRelease(key, environments, repositories));
  const versions = environments.map(({ name = '', kubeVersion }): [string, string[]] => [
    name,
    linesOf({ kubeVersion: parseTarget(kubeVersion).full }),
  ]);
  const body = [
    mergeVariants(new Map(versions)),
    linesOf({ repositories: [...repositories].map(([url, name]) => ({ name, url })) }),
    releases.length ? ['releases:', ...spaced(releases.map(({ lines }) => lines))] : ['releases: []'],
  ];
  const isTemplated = isTemplate(body.flat());
  const declared = linesOf(Object.fromEntries(names.map((name) => [name, {}])));
  const lines = [
    ...(names.length ? ['environments:', ...indentLines(declared, INDENT), '---'] : []),
    ...(isTemplated ? requireEnvironment(names) : []),
    ...spaced(body),
  ];
  const notes = [
    ...releases.flatMap((release) => release.notes),
    ...environments.flatMap((environment) => [...namespaceNotes(environment), ...clashNotes(environment)]),
  ];
  return {
    path: '',
    files: [
      isTemplated
        ? { path: 'helmfile.yaml.gotmpl', text: textOfLines(asTemplate(lines)) }
        : { path: 'helmfile.yaml', text: textOfLines(lines) },
      ...releases.flatMap(({ files }) => files),
    ],
    usage: usageOf(names),
    notes: [...new Set(notes)],
  };
}

/** helmfile always has the environment `default`, in which none of the conditions would hold. */
function requireEnvironment(names: readonly string[]): string[] {
  const refusal = action(`  fail "Choose an environment with -e: ${names.join(', ')}"`);
  return names.includes('default') ? [] : onlyIn(['default'], [refusal]);
}

function spaced(blocks: readonly (readonly string[])[]): string[] {
  return blocks.filter((lines) => lines.length).flatMap((lines, index) => (index ? ['', ...lines] : lines));
}

function usageOf(names: readonly string[]): string {
  const commands = names.length ? names.map((name) => `helmfile -e ${name} sync`) : ['helmfile sync'];
  const block = indentLines(commands, '    ').join('\n');
  return `With helmfile 1.0 or later, this installs or upgrades all addons in the cluster of your current kubectl context:\n\n${block}`;
}
