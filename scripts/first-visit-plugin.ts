import { resolve } from 'node:path';
import { type Plugin, runnerImport } from 'vite';

const ID = 'virtual:first-visit';

/** Runs the engine at build time for what a first visit shows, so that the form works before the worker has loaded. */
export function firstVisitPlugin(): Plugin {
  return {
    name: 'first-visit',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const entry = resolve(import.meta.dirname, '../src/engine/first-visit.ts');
      const { module, dependencies } = await runnerImport<{ firstVisit: unknown }>(entry);
      for (const file of dependencies) this.addWatchFile(file.replace(/\?.*/, ''));
      return `export const firstVisit = JSON.parse(${JSON.stringify(JSON.stringify(module.firstVisit))});`;
    },
  };
}
