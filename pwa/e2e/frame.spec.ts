import { expect } from '@playwright/test';
import { DESKTOP } from './harness/chromium';
import { addCustomer, button, customers, record, sheet } from './harness/counter';
import { chip, link, row, stored } from './harness/frame';
import { test } from './harness/test';

test('from 768 px a sidebar replaces the bottom bar, and each page has its titles', async ({ open }) => {
  const { page } = await open('/dashboard', { ...DESKTOP, viewport: { width: 767, height: 700 } });
  const places = page.getByRole('navigation').getByRole('link');
  await expect(places).toHaveText(['Dashboard', 'Customers', 'Settings', 'Profile']);
  await page.setViewportSize({ width: 768, height: 700 });
  await expect(places).toHaveText(['Dashboard', 'Customers', 'Ledger', 'Invoices', 'Reports', 'Settings']);

  for (const name of ['Customers', 'Ledger', 'Invoices', 'Reports', 'Dashboard', 'Settings']) {
    await places.filter({ hasText: name }).click();
    await expect(page).toHaveTitle(`${name} - Bahi`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name === 'Settings' ? 'Bahi' : name);
  }
  await page.goto('/nowhere');
  await link(page, 'Go to the dashboard').click();
  await expect(page).toHaveURL('/dashboard');
});

test('the theme follows the device until one is chosen, and is set before the app has loaded', async ({
  newDevice,
}) => {
  const phone = await newDevice({ colorScheme: 'dark', serviceWorkers: 'block' });
  const { page } = phone;
  await page.goto('/login');
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(18, 21, 29)');
  await button(page, 'Switch to light mode').click();
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(247, 244, 238)');
  await button(page, 'Switch to dark mode').click();
  expect(await stored(page, 'theme')).toBe('dark');

  await page.emulateMedia({ colorScheme: 'light' });
  await page.route('/assets/*.js', (route) => route.abort());
  await page.reload();
  await expect(page.locator('#app')).toBeEmpty();
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(18, 21, 29)');
});

test('the chip tells the truth, also behind a captive portal', async ({ shop, open }) => {
  const asha = await shop.addCustomer('Asha Rani');
  const phone = await open(`/customers/${asha.id}`);
  const { page } = phone;
  await expect(chip(page)).toHaveText('Synced');
  await phone.goOffline();
  await expect(chip(page)).toHaveText('Offline');
  await record(page, 'Given', '1');
  await record(page, 'Given', '2');
  await expect(chip(page)).toHaveText('2 waiting');

  phone.network.fail({ status: 200, body: '<h1>Welcome to the station Wi-Fi</h1>' });
  const faults = phone.network.faults();
  await phone.setOffline(false);
  await expect.poll(phone.network.faults).toBeGreaterThan(faults + 1);
  await expect(chip(page)).toHaveText('2 waiting');
  await chip(page).click();
  await expect(page.getByText('saved on this device')).toBeVisible();
  phone.network.mend();
  await expect(chip(page)).toHaveText('Synced');
});

test('a device whose clock is an hour out warns, and still syncs', async ({ open }) => {
  const { page } = await open('/dashboard');
  await expect(chip(page)).toHaveText('Synced');
  await expect(page.getByText('clock is wrong')).toHaveCount(0);
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await page.reload();
  await expect(page.getByText('clock is wrong')).toBeVisible();
  await expect(chip(page)).toHaveText('Synced');
});

test('a sheet leaves nothing in the history, however it was closed', async ({ open }) => {
  const { page } = await open('/dashboard');
  await link(page, 'Settings').click();
  for (const close of [() => page.goBack(), () => page.keyboard.press('Escape'), () => page.mouse.click(100, 20)]) {
    await row(page, 'PIN lock').click();
    await expect(sheet(page)).toBeVisible();
    await close();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(row(page, 'PIN lock')).toBeFocused();
  }
  await page.goBack();
  await expect(page).toHaveURL('/dashboard');

  await link(page, 'Customers').click();
  await addCustomer(page, 'Asha Rani');
  const ashasPage = page.url();
  await page.goBack();
  await expect(customers(page)).toHaveCount(1);
  await page.goBack();
  await expect(page).toHaveURL('/dashboard');

  await page.goto(`${ashasPage}/edit`);
  await expect(sheet(page)).toBeVisible();
  await page.goBack();
  await expect(page).toHaveURL(ashasPage);
  await page.goBack();
  await expect(page).toHaveURL('/dashboard');
});

test('a page whose code cannot be fetched says so, and opens on trying again', async ({ newDevice }) => {
  const { page } = await newDevice({ serviceWorkers: 'block' });
  // Every request fails, since the browser may ask twice: to preload the file, and to import it.
  await page.route('/assets/register-page-*', (route) => route.abort());
  await page.goto('/register');
  await expect(page.getByText('This page could not open')).toBeVisible();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await expect(button(page, 'Register')).toBeVisible();
});
