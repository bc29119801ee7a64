import { defineConfig } from 'vite';
import { thirdPartyNotices } from './scripts/notices-plugin.ts';

const notices = thirdPartyNotices();

// Every dependency is bundled, so the installed package needs no others.
export default defineConfig({
  plugins: [notices.collect(), notices.emit],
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
