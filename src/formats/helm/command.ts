import { shellQuote } from '../../data/shell.ts';

export interface HelmInstall {
  release: string;
  /** A folder, an archive, an address, or a chart's name in `repository`. */
  chart: string;
  namespace: string;
  repository?: string;
  version?: string;
  valuesFile?: string;
}

/** The `helm upgrade --install` line for a POSIX shell. No argument can end its quotes or pass for a flag. */
export function helmInstallCommand({
  release,
  chart,
  namespace,
  repository,
  version,
  valuesFile,
}: HelmInstall): string {
  const flags = Object.entries({ repo: repository, version, namespace, values: valuesFile }).flatMap(([flag, value]) =>
    value ? [`--${flag}`, value] : [],
  );
  const options = [...flags, '--create-namespace'];
  const names = [release, chart];
  const words = names.some((name) => name.startsWith('-')) ? [...options, '--', ...names] : [...names, ...options];
  return ['helm', 'upgrade', '--install', ...words].map(shellQuote).join(' ');
}
