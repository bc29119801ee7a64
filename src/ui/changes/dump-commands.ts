import { shellQuote } from '../../data/shell.ts';
import { currentDescription, currentInstallation, currentOutput } from '../state/selectors.ts';
import type { State } from '../state/store.ts';

export interface DumpCommand {
  /** When to use it. */
  title: string;
  command: string;
}

/** The commands that dump the addon on screen. Where the project has several addons, Helm's records cover them all. */
export function dumpCommands(state: State): DumpCommand[] {
  const [installation, description] = [currentInstallation(state), currentDescription(state)];
  if (!installation || !description) return [];
  const { settings, key } = installation;
  const objects = currentOutput(state)?.objects.filter(({ applied }) => applied) ?? [];
  const namespace =
    settings.namespace ||
    (description.defaultNamespace ?? objects.find((object) => object.namespace)?.namespace ?? 'default');
  const release = settings.release || (description.defaultRelease ?? key);
  const isSpread = objects.some((object) => (object.namespace ?? namespace) !== namespace);
  const kinds = [...new Set(objects.map(({ kind }) => kind.toLowerCase()))].join(',');
  const isAlone = state.evaluated?.installations.length === 1;
  const command = (...words: string[]): string => `kubectl get ${words.map(shellQuote).join(' ')} > dump.yaml`;
  const records = isAlone ? ['-n', namespace, '-l', `owner=helm,name=${release}`] : ['-A', '-l', 'owner=helm'];
  const live = command(kinds, ...(isSpread ? ['-A'] : ['-n', namespace]), '-o', 'yaml', '--show-managed-fields');
  if (description.defaultRelease === undefined) return [{ title: 'Run this against the cluster:', command: live }];
  return [
    { title: 'If Helm or Flux installed it:', command: command('secret', ...records, '-o', 'yaml') },
    { title: 'If kubectl or Argo CD did:', command: live },
  ];
}
