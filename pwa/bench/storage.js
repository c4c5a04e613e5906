// Times the device's storage in Chromium, with a profile on disk: npm run bench:storage -- [ENTRIES...]
import { chromium } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { build, runnerImport } from 'vite';

const RUNS = 5;
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000];
const beside = (file) => path.resolve(import.meta.dirname, file);

const { LAUNCH } = (await runnerImport(beside('../e2e/harness/chromium.ts'))).module;
const lib = { entry: beside('storage-page.ts'), formats: ['iife'], name: 'storage' };
const define = { 'process.env.NODE_ENV': '"production"' };
const [bundle] = await build({ configFile: false, logLevel: 'warn', define, build: { lib, write: false } });

const profile = await mkdtemp(path.join(tmpdir(), 'bahi-bench-'));
const browser = await chromium.launchPersistentContext(profile, LAUNCH);
try {
  // IndexedDB needs an origin, but nothing is served: the page is answered inside the browser.
  await browser.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  const page = await browser.newPage();
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: bundle.output[0].code });
  for (const size of sizes) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await page.evaluate((total) => globalThis.storage.measure(total), size));
    console.log(`${size} entries: median (least to most) of ${RUNS} runs, in ms`);
    for (const task of Object.keys(runs[0])) {
      const ms = runs.map((figures) => Math.round(figures[task])).sort((a, b) => a - b);
      console.log(`  ${task.padEnd(38)}${String(ms[RUNS >> 1]).padStart(6)}  (${ms[0]} to ${ms.at(-1)})`);
    }
  }
} finally {
  await browser.close();
  await rm(profile, { recursive: true, force: true });
}
