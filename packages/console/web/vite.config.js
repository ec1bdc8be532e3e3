import { defineConfig } from 'vite';

export default defineConfig({
  base: '/console/',
  logLevel: 'warn',
  build: {
    outDir: '../pages',
    emptyOutDir: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.txt' },
    reportCompressedSize: false,
    // The content policy allows no data: URL.
    assetsInlineLimit: 0,
    rollupOptions: {
      // Libraries mark their hooks with "use client", which means nothing outside a server framework.
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
  },
});
