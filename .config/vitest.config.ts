import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const SIMULATOR = 'sync/simulator/**/*.test.ts';

/** The signs of a test that changes globals, the clock or the language, and so must not share its modules. */
const CHANGES_GLOBALS =
  /\bvi\.(?!fn|spyOn|restoreAllMocks|waitFor)|fake-indexeddb\/auto|(change|show)Language|\/simulator\//;

const files = ['pwa/src', 'pwa/e2e', 'pwa/bench', 'sync']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith('.test.ts') && !file.startsWith('sync/simulator/'));
const isolated = files.filter((file) => CHANGES_GLOBALS.test(readFileSync(file, 'utf8')));

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    // The shop's own zone, where a date and its UTC timestamp disagree until 05:30.
    env: { TZ: 'Asia/Kolkata' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core idle.
    maxWorkers: '100%',
    restoreMocks: true,
    // A process lives too briefly to repay the compiler's inlining, and no core is spare for the collector.
    execArgv: ['--max-semi-space-size=64', '--no-turbo-inlining', '--single-threaded-gc'],
    // Files that share a process load the code, warm it up and start the server once. The simulator replaces
    // setImmediate, so it shares only with itself.
    projects: [
      { extends: true, test: { name: 'simulator', include: [SIMULATOR], isolate: false } },
      { extends: true, test: { name: 'shared', include: files, exclude: isolated, isolate: false } },
      { extends: true, test: { name: 'isolated', include: isolated } },
    ],
  },
});
