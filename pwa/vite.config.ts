import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA, type ManifestOptions } from 'vite-plugin-pwa';
import { classicScripts } from './classic-scripts.ts';
import { languageFiles } from './language-files.ts';
import { SHARE_FIELD, SHARE_PATH } from './src/data/files/shared-files.ts';
import { precompress } from './precompress.ts';

const icon = (name: string, size: number, purpose = 'any') => ({
  src: `/icons/${name}-${size}.png`,
  sizes: `${size}x${size}`,
  type: 'image/png',
  purpose,
});

const manifest: Partial<ManifestOptions> = {
  id: '/',
  name: 'Bahi',
  short_name: 'Bahi',
  description: "The shop's credit book. It works without the internet.",
  categories: ['business', 'finance'],
  start_url: '/dashboard?resume',
  display: 'standalone',
  background_color: '#f7f4ee',
  theme_color: '#ffffff',
  icons: [192, 512].flatMap((size) => [icon('icon', size), icon('maskable', size, 'maskable')]),
  shortcuts: [{ name: 'New entry', url: '/add-transaction', icons: [icon('new-entry', 192)] }],
  share_target: {
    action: SHARE_PATH,
    method: 'POST',
    enctype: 'multipart/form-data',
    params: { files: [{ name: SHARE_FIELD, accept: ['image/*', 'application/pdf'] }] },
  },
};

// Left alone, the pages of every day come as some fifty files, and a start pays for each. A group takes with it all that
// its files import, but for what an earlier group has.
const groups = [
  { name: 'shell', priority: 2, tags: ['$initial' as const] },
  {
    name: 'storage',
    priority: 1,
    test: /src.(data.(sync.start-sync|customers.use-customers|account.(account|kept-copies)|commands)|i18n.english)\.ts$/,
  },
  {
    name: 'counter',
    test: /src.(app.(frame.frame|pages.(dashboard|customers|ledger)-page)|features.account.move-offer)\.tsx$/,
  },
  // The other pages would be some 130 files, and an install pays for each.
  { name: 'lock', test: /src.app.pages.locked-/ },
  { name: 'common', minShareCount: 2, test: /lucide-react|src.(ui|ledger|data)/ },
  {
    name: 'entrance',
    test: /src.(app.(pages.join-page|frame.start-frame)|features.account.(recover|reset|onboarding|start)-page)/,
  },
  {
    name: 'settings',
    test: /src.(app.pages.settings|features.(profile.profile|plans.plans|account.password|staff.staff))-page/,
  },
  { name: 'rounds', test: /src.(app.pages.collect|features.(deliveries|bills).*)-page/ },
  { name: 'invoices', test: /src.(app.pages.(invoice|stock)|features.invoices.*)-page/ },
  { name: 'cheques', test: /src.(app.pages.cheques-page|features.cheques.cheque-(page|form))/ },
  {
    name: 'review',
    test: /src.(app.pages.(requests|remarks|team-day)|features.(logs.activity|attention.attention))-page/,
  },
  { name: 'reports', test: /src.(app.pages.(reports|margin)|features.accountant.pack)-page/ },
  { name: 'import', test: /src.(app.pages.paper|features.import.import)-page/ },
];

// One top-level await, anywhere, keeps the bundler from making the first screen a single script.
const harfBuzzWithNoAwait: Plugin = {
  name: 'harfbuzz-with-no-await',
  transform: {
    filter: { id: /harfbuzzjs.dist.index/ },
    handler: (code) =>
      code.replace('init(await createHarfBuzz())', 'export const started = createHarfBuzz().then(init)'),
  },
};

const server = (process.env.BAHI_ADDR || ':8080').replace(/^:/, '127.0.0.1:');

export default defineConfig({
  cacheDir: '../.cache/vite',
  // The PDF library is the one large chunk, and it loads only when a PDF is made.
  build: { outDir: 'dist/app', chunkSizeWarningLimit: 650, rolldownOptions: { output: { codeSplitting: { groups } } } },
  // The screens' `useTranslation` is our own, which is lighter. The package gives it its types.
  resolve: { alias: { 'react-i18next': '/src/i18n/translate.ts' } },
  server: { proxy: { '^/(api|s)/': `http://${server}` } },
  plugins: [
    react(),
    harfBuzzWithNoAwait,
    languageFiles(),
    classicScripts(['index', 'storage', 'counter', 'chart']),
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'src/service-worker',
      filename: 'sw.ts',
      injectRegister: false,
      includeManifestIcons: false,
      // A classic script, since not every browser runs a module as a service worker.
      injectManifest: {
        rollupFormat: 'iife',
        // The worker sorts these into what every device fetches, and what only some do.
        globPatterns: ['**/*.{html,js,css,svg,json,woff}', '**/harfbuzz-*.wasm'],
      },
      manifest,
    }),
    precompress(),
  ],
});
