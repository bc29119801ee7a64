import { homedir } from 'node:os';
import { join } from 'node:path';

export type EnvironmentVariables = Readonly<Record<string, string | undefined>>;

export function homeFolder(env: EnvironmentVariables): string {
  return env.HOME || homedir();
}

/** Where Helm keeps its configuration on this system. */
export function helmConfigFolder(env: EnvironmentVariables): string {
  const usual = byPlatform(env, { darwin: 'Library/Preferences', win32: env.APPDATA, other: '.config' });
  return env.HELM_CONFIG_HOME || join(env.XDG_CONFIG_HOME || usual, 'helm');
}

export function cacheFolder(env: EnvironmentVariables): string {
  const usual = byPlatform(env, { darwin: 'Library/Caches', win32: env.LOCALAPPDATA, other: '.cache' });
  return join(env.XDG_CACHE_HOME || usual, 'addonsmith');
}

/** Picks the folder for this operating system. `win32` is absolute, and the others are relative to the home folder. */
function byPlatform(env: EnvironmentVariables, folders: { darwin: string; win32?: string; other: string }): string {
  if (process.platform === 'win32' && folders.win32) return folders.win32;
  return join(homeFolder(env), process.platform === 'darwin' ? folders.darwin : folders.other);
}
