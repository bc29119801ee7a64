import { defineConfig } from 'vite';
import { deferBuiltins, deferModules, launcher } from './scripts/command-plugins.ts';
import { thirdPartyNotices } from './scripts/notices-plugin.ts';

const notices = thirdPartyNotices();

/** Modules that are slow to start, and that many runs never call. */
const DEFERRED = [
  'cli/report.ts',
  'data/inflate.ts',
  'fields/describe.ts',
  'formats/ansible/inventory/inventory.ts',
  'formats/ansible/load.ts',
  'formats/ansible/role.ts',
  'formats/kops/addon.ts',
  'kube/inspect.ts',
  'kube/relations/check.ts',
  'kube/upgrade/upgrade.ts',
  'pipeline/blame.ts',
  'pipeline/judge.ts',
  'pipeline/result.ts',
  'pipeline/review/review.ts',
  'pipeline/run.ts',
  'pipeline/sections.ts',
  'pipeline/shared-apis.ts',
  'template/go/crypto/certificate.ts',
  'template/go/crypto/keys.ts',
  'template/go/crypto/primes.ts',
];

// Every dependency is bundled, so the installed package needs no others. The bundle is one script, so that one code cache
// covers it (see `src/cli/code-cache.ts`). A module behind an `import()` still runs only when it is asked for.
export default defineConfig({
  plugins: [
    deferModules(DEFERRED),
    deferBuiltins(),
    launcher('src/cli/launch.ts', 'addonsmith.js'),
    notices.collect(),
    notices.emit,
  ],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    reportCompressedSize: false,
    rolldownOptions: {
      input: 'src/cli/main.ts',
      // V8 would otherwise compile every module at the start, whether or not it runs.
      optimization: { pifeForModuleWrappers: false },
      output: {
        format: 'cjs',
        entryFileNames: 'main.js',
        codeSplitting: false,
        dynamicImportInCjs: false,
        strict: true,
        // Node reads a script of ASCII alone much sooner.
        minify: { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } },
      },
    },
  },
});
