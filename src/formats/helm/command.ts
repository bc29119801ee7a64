import { shellQuote } from '../../data/shell.ts';

export interface HelmInstall {
  release: string;
  /** A folder, an archive, an address, or a chart's name in `repository`. */
  chart: string;
  namespace: string;
  repository?: string;
  version?: string;
  valuesFile?: string;
  /** What the chart must find in the cluster, beyond the APIs of Kubernetes itself. */
  apiVersions?: readonly string[];
}

/**
 * The `helm upgrade --install` line for a POSIX shell. That command asks the cluster for its API versions and has no flag
 * for them, so where they matter, a comment follows with the `helm template` command that carries them.
 */
export function helmInstallCommand(install: HelmInstall): string {
  const command = helmCommand(['upgrade', '--install'], install, ['--create-namespace']);
  const flags = (install.apiVersions ?? []).flatMap((name) => ['--api-versions', name]);
  if (!flags.length) return command;
  // A line break within an argument would end the comment.
  return `${command}\n# Without a cluster: ${helmCommand(['template'], install, flags).replace(/[\r\n]/g, ' ')}`;
}

/** No argument can end its quotes or pass for a flag. */
function helmCommand(verb: string[], install: HelmInstall, lastFlags: string[]): string {
  const { release, chart, namespace, repository, version, valuesFile } = install;
  const flags = Object.entries({ repo: repository, version, namespace, values: valuesFile }).flatMap(([flag, value]) =>
    value ? [`--${flag}`, value] : [],
  );
  const options = [...flags, ...lastFlags];
  const names = [release, chart];
  const words = names.some((name) => name.startsWith('-')) ? [...options, '--', ...names] : [...names, ...options];
  return ['helm', ...verb, ...words].map(shellQuote).join(' ');
}
