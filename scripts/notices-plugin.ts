import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Plugin, Rolldown } from 'vite';

const ROOT = join(import.meta.dirname, '..');
const DIVIDER = `\n\n${'-'.repeat(80)}\n\n`;

/**
 * Plugins that write the licences of all bundled packages to one file. Vite builds each worker separately, and its own
 * `build.license` leaves the workers out. So put `collect()` in every build, and `emit` after it in the main one.
 */
export function thirdPartyNotices(): { collect(): Plugin; emit: Plugin } {
  const notices = new Map<string, string>();
  const output = (dependencies: Dependency[]): void => {
    for (const dependency of dependencies)
      notices.set(`${dependency.name} ${dependency.version}`, noticeOf(dependency));
  };
  return {
    collect: () => ({ ...(license({ thirdParty: { multipleVersions: true, output } }) as Plugin), apply: 'build' }),
    emit: {
      name: 'third-party-notices',
      generateBundle(_options, bundle) {
        const all = new Map([...assetNotices(bundle), ...notices]);
        const packages = [...all.keys()].sort().map((title) => `${title}\n${all.get(title)}`);
        const source = `${[read('docs/credits.md'), ...packages].join(DIVIDER)}\n`;
        this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source });
      },
    },
  };
}

function noticeOf({ name, license: identifier, author, licenseText, noticeText }: Dependency): string {
  const heading = `Licence: ${identifier ?? 'see below'}${author ? `\nAuthor: ${author.name}` : ''}`;
  // Some packages, such as Monaco and Prettier, include code of others and list it in a file of their own.
  const included = readMatching(`node_modules/${name}`, /^third.?party.?notices/i);
  return [heading, licenseText, noticeText, ...included].flatMap((text) => (text ? [text.trim()] : [])).join('\n\n');
}

/** The licence plugin sees only scripts, so packages that supply only files, as the fonts do, are found here. */
function assetNotices(bundle: Rolldown.OutputBundle): [title: string, notice: string][] {
  const files = Object.values(bundle).flatMap((output) => (output.type === 'asset' ? output.originalFileNames : []));
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].map((folder) => {
    const { name, version, license: identifier } = JSON.parse(read(`${folder}/package.json`));
    return [`${name} ${version}`, [`Licence: ${identifier}`, ...readMatching(folder, /^licen[cs]e/i)].join('\n\n')];
  });
}

function readMatching(folder: string, fileName: RegExp): string[] {
  const names = existsSync(join(ROOT, folder)) ? readdirSync(join(ROOT, folder)) : [];
  return names.filter((name) => fileName.test(name)).map((name) => read(`${folder}/${name}`));
}

function read(path: string): string {
  return readFileSync(join(ROOT, path), 'utf8').trim();
}
