/** Build plugins that make the command start quickly. */
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { build, type Plugin } from 'vite';

/**
 * Puts off running the modules whose paths end in one of `endings`, and what only they import, until one of their
 * functions is called. It does what `import defer` will. An import of anything but functions stays as it is.
 */
export function deferModules(endings: readonly string[]): Plugin {
  return {
    name: 'defer-modules',
    enforce: 'post',
    transform: {
      filter: { id: { include: /\/src\/.*\.ts$/, exclude: /node_modules/ } },
      async handler(code, importer) {
        let deferred = code;
        for (const [statement, list = '', specifier = ''] of code.matchAll(
          /^import \{([\w\s,]+)\} from "(\..*)";$/gm,
        )) {
          const target = (await this.resolve(specifier, importer))?.id;
          if (!target || !endings.some((ending) => target.endsWith(ending))) continue;
          const names = list.split(',').map((name) => name.trim());
          const source = readFileSync(target, 'utf8');
          if (!names.every((name) => new RegExp(`^export function ${name}\\b`, 'm').test(source))) continue;
          const stubs = names.map(
            (name) =>
              `var ${name}$real; function ${name}(...args) { return (${name}$real ??= require("${specifier}").${name})(...args); }`,
          );
          deferred = deferred.replace(statement, () => stubs.join(' '));
        }
        // No line has moved, so the source map holds.
        return deferred === code ? null : { code: deferred, map: null };
      },
    },
  };
}

/** A bundle of one file would load all its built-in modules at the start. This loads each with the code that imports it. */
export function deferBuiltins(): Plugin {
  const prefix = '\0deferred-builtin:';
  return {
    name: 'defer-builtins',
    enforce: 'pre',
    resolveId: (id, _importer, { kind }) =>
      isBuiltin(id) && kind === 'import-statement' ? `${prefix}${id}.cjs` : null,
    load: (id) => (id.startsWith(prefix) ? `module.exports = require("${id.slice(prefix.length, -4)}");` : null),
  };
}

/** Builds the small script that starts the bundle, into the same folder. */
export function launcher(entry: string, fileName: string): Plugin {
  return {
    name: 'launcher',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
    },
    async writeBundle({ dir }) {
      await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        build: {
          ssr: entry,
          outDir: dir,
          emptyOutDir: false,
          target: 'node20',
          rolldownOptions: { output: { format: 'cjs', entryFileNames: fileName } },
        },
      });
    },
  };
}
