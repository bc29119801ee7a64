import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { firstVisitPlugin } from './scripts/first-visit-plugin.ts';
import { thirdPartyNotices } from './scripts/notices-plugin.ts';
import { JSON_SCHEMA_FILE, projectJsonSchema } from './src/project/file/json-schema.ts';

// Monaco writes inline styles. `connect-src` is for charts that the user opens by URL.
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "connect-src 'self' https: http://127.0.0.1:* http://localhost:*",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

// Only in the build: the development server injects an inline script.
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY } },
  ],
};

const projectSchema: Plugin = {
  name: 'project-schema',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: JSON_SCHEMA_FILE, source: JSON.stringify(projectJsonSchema(), null, 2) });
  },
};

// One of secretlint's rules reads key files from the disk. It is never run, but it imports Node's modules.
const withoutNodeForSecretlint: Plugin = {
  name: 'without-node-for-secretlint',
  enforce: 'pre',
  resolveId: (id, importer) => (id.startsWith('node:') && importer?.includes('@secretlint') ? '\0no-node' : undefined),
  load: (id) => (id === '\0no-node' ? 'export default {}' : undefined),
};

const notices = thirdPartyNotices();

export default defineConfig({
  base: './',
  plugins: [
    react(),
    firstVisitPlugin(),
    contentSecurityPolicy,
    projectSchema,
    notices.collect(),
    notices.emit,
    VitePWA({
      registerType: 'prompt',
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,ttf}', '**/*-latin-*.woff2'],
        maximumFileSizeToCacheInBytes: 6e6,
        clientsClaim: true,
        navigateFallback: null,
      },
    }),
  ],
  // monaco-yaml still imports Monaco by its former paths.
  resolve: { alias: [{ find: /^monaco-editor\/esm\/vs\/(.*)$/, replacement: 'monaco-editor/$1' }] },
  optimizeDeps: { entries: ['index.html', 'src/ui/**/*.worker.ts'] },
  worker: { format: 'es', plugins: () => [withoutNodeForSecretlint, notices.collect()] },
  build: { outDir: 'dist/app', assetsInlineLimit: 0, chunkSizeWarningLimit: 5000, reportCompressedSize: false },
});
