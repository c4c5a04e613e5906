import { defineConfig } from '@playwright/test';
import { LAUNCH_FOR_TESTS, PHONE } from '../pwa/e2e/harness/chromium';

export default defineConfig({
  testDir: '../pwa/e2e',
  testMatch: '*.spec.ts',
  outputDir: '../.cache/playwright',
  fullyParallel: true,
  // One more than two cores can serve, since some tests mostly wait.
  workers: 3,
  forbidOnly: true,
  // Generous, since they only matter when something is wrong or the machine is busy.
  timeout: 120_000,
  // Longer than the sync loop's longest backoff, which a test may have to sit out after mending the network.
  expect: { timeout: 45_000 },
  reporter: 'list',
  use: { ...PHONE, launchOptions: LAUNCH_FOR_TESTS, actionTimeout: 20_000, screenshot: 'only-on-failure' },
});
