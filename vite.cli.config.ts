import { defineConfig, type Plugin } from 'vite';

// In Node 20, a literal that begins with a spread gets a new hidden class at each call. js-yaml makes its parser's
// state that way, and so parses at a third of its speed. A first member that changes nothing avoids it.
const steadyParserState: Plugin = {
  name: 'steady-parser-state',
  transform: {
    filter: { id: /js-yaml\.mjs$/ },
    handler(code) {
      const steady = code.replace(/const state = \{(?=\s*\.\.\.DEFAULT_PARSER_OPTIONS)/, '$& position: 0,');
      return steady === code ? this.error('js-yaml has changed: measure whether this plugin is still needed') : steady;
    },
  },
};

// Every dependency is bundled, so the installed package needs no others.
export default defineConfig({
  plugins: [steadyParserState],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    minify: true,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { addonsmith: 'src/cli/main.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
