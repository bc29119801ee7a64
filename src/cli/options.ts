import { type Command, Option } from 'commander';
import type { Selection } from '../formats/helm/select.ts';
import { NEWEST_KUBE_VERSION } from '../kube/versions.ts';

export const SOURCE_HELP =
  "a project folder, a built-in's id, catalog:ID, a chart (folder, .tgz, its address, oci://…, or its name with --repo), a role folder, one template (.j2, .template), a share link, a bundle, or plain manifests (- for standard input)";

/** The options that say which published chart SOURCE means, and whether it may be fetched. */
export interface ChartOptions {
  repo?: string;
  version?: string;
  offline?: boolean;
}

/** Commander makes `hooks: false` of `--no-hooks`. */
export interface SelectionOptions extends Omit<Selection, 'noHooks'> {
  hooks?: boolean;
}

/** The options of every command that takes a SOURCE. */
export interface SourceOptions extends ChartOptions, SelectionOptions {
  env?: string;
  addon?: string;
  values?: string[];
  set?: string[];
  setString?: string[];
  setJson?: string[];
  setFile?: string[];
  setLiteral?: string[];
  apiVersions?: string[];
  namespace?: string;
  release?: string;
  kubeVersion?: string;
  helm?: '3' | '4';
  upgrade?: boolean;
}

/** Declares SOURCE and the `SourceOptions`. */
export function withSource(command: Command): Command {
  return withChartOptions(command.argument('<SOURCE>', SOURCE_HELP))
    .option('--env <NAME>', 'one environment of a project')
    .option('--addon <KEY>', 'one addon of a project')
    .option('-f, --values <FILE>', 'a values file, an inventory or a kOps cluster; repeatable, later wins', collect)
    .option('--set <KEY=VALUE>', 'one value; repeatable, wins over files', collect)
    .option('--set-string <KEY=VALUE>', 'as --set, but the value is always text', collect)
    .option('--set-json <KEY=JSON>', 'as --set, but the value is JSON', collect)
    .option('--set-file <KEY=FILE>', "as --set, but the value is a file's text", collect)
    .option('--set-literal <KEY=VALUE>', 'as --set-string, but no character has a special meaning', collect)
    .option('-a, --api-versions <LIST>', 'further API versions that a chart sees in .Capabilities', collect)
    .option('-n, --namespace <NAMESPACE>', "the namespace (default: a built-in's own, or default)")
    .option('--release <NAME>', "the Helm release (default: the chart's name)")
    .option('--kube-version <VERSION>', `the target (default: the one in the values, or ${NEWEST_KUBE_VERSION})`)
    .addOption(new Option('--helm <VERSION>', "the Helm to follow (default: the project's, or 3)").choices(['3', '4']))
    .option('--upgrade', 'rewrite what the target version has removed');
}

/** Declares Helm's options that choose among a chart's documents. No project holds them, so no bundle or link can. */
export function withSelection(command: Command): Command {
  return command
    .option('-s, --show-only <TEMPLATE>', 'only what this template prints, such as templates/service.yaml', collect)
    .option('--include-crds', "also print the files of a chart's crds/ folder")
    .option('--no-hooks', "leave out a chart's hooks")
    .option('--skip-tests', "leave out a chart's tests");
}

export function withChartOptions(command: Command): Command {
  return command
    .option('--repo <URL>', 'the chart repository that holds SOURCE')
    .option('--version <VERSION>', "a published chart's version, or a range (default: the newest, or the catalogue's)")
    .option('--offline', 'take published charts from the cache, and make no request');
}

/** The parser of a repeatable option. */
function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
