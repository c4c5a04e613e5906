import { defineConfig } from '@playwright/test';
import tests from './playwright.config';

// Benchmarks and the manual's screenshots drive the app as the tests do, but only when asked for by name.
export default defineConfig(tests, { testDir: '../pwa/e2e/tools', testMatch: '*.ts', workers: 1, timeout: 600_000 });
