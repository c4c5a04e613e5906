import { chromium, expect, type Browser, type BrowserContextOptions, type Page } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { LAUNCH_WHOLE, PHONE } from './chromium';
import { startNetwork } from './network';

export type DeviceOptions = BrowserContextOptions & {
  /** Gives it a browser and a profile on disk of its own, so that it can `restart`. */
  persistent?: boolean;
};

export type Device = Awaited<ReturnType<typeof startDevice>>;

export async function logIn(page: Page, { email, password }: { email: string; password: string }) {
  await page.goto('/login');
  await page.getByLabel('Email', { exact: true }).fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByRole('button', { name: 'Log in', exact: true }).click();
  await expect(page).not.toHaveURL(/\/login$/);
}

/** Waits for the chip to say so, in English. */
export async function synced(page: Page) {
  await expect(page.getByText('Synced', { exact: true }).filter({ visible: true })).toBeVisible();
}

/** Waits until the service worker holds the app, so that it opens with no network. */
export async function installed(page: Page) {
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
}

/** A phone, unless the options say otherwise, with its own storage and its own network. */
export async function startDevice(browser: Browser, serverUrl: string, { persistent, ...own }: DeviceOptions = {}) {
  const network = await startNetwork(serverUrl);
  const profile = persistent ? await mkdtemp(path.join(tmpdir(), 'bahi-profile-')) : null;
  const options = { ...PHONE, ...own, baseURL: network.url };
  const crashes: Error[] = [];
  let offline = false;

  async function launch() {
    const context = await (profile
      ? chromium.launchPersistentContext(profile, { ...LAUNCH_WHOLE, ...options, offline })
      : browser.newContext(options));
    context.on('weberror', (failure) => crashes.push(failure.error()));
    return context.pages()[0] ?? context.newPage();
  }

  const device = {
    network,
    /** Errors that no code in the app caught. */
    crashes,
    page: await launch(),
    async goOffline() {
      offline = true;
      network.cut();
      await device.page.context().setOffline(true);
    },
    async goOnline() {
      offline = false;
      network.mend();
      await device.page.context().setOffline(false);
    },
    /** Ends the browser's process and starts another on the same profile. Returns the new, blank page. */
    async restart() {
      if (!profile) throw new Error('Only a persistent device can restart.');
      await device.page.context().close();
      device.page = await launch();
      return device.page;
    },
    async stop() {
      await device.page.context().close();
      await network.stop();
      if (profile) await rm(profile, { recursive: true, force: true });
    },
  };
  return device;
}
