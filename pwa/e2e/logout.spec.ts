import { expect, type Page } from '@playwright/test';
import { balance, button, customers, field, record } from './harness/counter';
import { logIn, synced } from './harness/device';
import { fromUserMenu, logOutAnyway } from './harness/frame';
import { startServer } from './harness/server';
import { openShop } from './harness/shop';
import { test } from './harness/test';

const databases = (page: Page) => page.evaluate(async () => JSON.stringify(await indexedDB.databases()));

test('three unsent entries outlast a logout and another owner, and reach only their own shop', async ({
  shop,
  open,
  server,
}) => {
  const asha = await shop.addCustomer('Asha Rani');
  const phone = await open(`/customers/${asha.id}`);
  const { page } = phone;
  await phone.goOffline();
  for (const amount of ['1', '2', '3']) await record(page, 'Given', amount);
  await logOutAnyway(page);
  await expect(page.getByText('3 changes have not reached the server.')).toBeVisible();
  await phone.goOnline();

  const neighbour = await openShop(server.url, { businessName: 'Meena Dairy' });
  await neighbour.addCustomer('Baldev Singh');
  await logIn(page, neighbour);
  await page.goto('/customers');
  await synced(page);
  await expect(customers(page)).toHaveText([/Baldev Singh/]);
  const { shopId } = await neighbour.call('GET', '/auth/me');
  expect(await databases(page)).toContain(shopId);
  await fromUserMenu(page, 'Logout');
  await expect(page.getByText(/is still on this device/)).toHaveText([/Gill Store/]);
  await expect.poll(() => databases(page)).not.toContain(shopId);

  await logIn(page, shop);
  await expect.poll(shop.customers).toMatchObject([{ balanceDue: 6 }]);
  expect(await neighbour.entries()).toEqual([]);
});

test('a kept copy with an unsent entry is erased only by someone who says that it will be lost', async ({
  shop,
  open,
}) => {
  const asha = await shop.addCustomer('Asha Rani');
  const { shopId } = await shop.call('GET', '/auth/me');
  const phone = await open(`/customers/${asha.id}`);
  const { page } = phone;
  await phone.goOffline();
  await record(page, 'Given', '5');
  await logOutAnyway(page);

  await button(page, 'Erase this copy').click();
  await expect(button(page, 'Erase')).toBeDisabled();
  await page.getByRole('checkbox', { name: '1 unsent change will be lost' }).check();
  await button(page, 'Erase').click();
  await expect(page.getByText('The copy was erased')).toBeVisible();
  await expect(button(page, 'Erase this copy')).toHaveCount(0);
  expect(await databases(page)).not.toContain(shopId);
});

test('on a server that has lost the account, registering again offers to bring the book in', async ({ shop, open }) => {
  const asha = await shop.addCustomer('Asha Rani');
  await shop.give(asha, 500);
  const phone = await open(`/customers/${asha.id}`);
  const { page } = phone;
  const emptyServer = await startServer();
  try {
    await phone.goOffline();
    await record(page, 'Given', '85');
    phone.network.leadTo(emptyServer.url);
    await phone.goOnline();

    await page.getByRole('link', { name: 'Register' }).click();
    await field(page, 'Name').fill(shop.name);
    await field(page, 'Email').fill(shop.email);
    await field(page, 'Password').fill(shop.password);
    await button(page, 'Register').click();
    await expect(page).toHaveURL('/login');
    await logIn(page, shop);
    await button(page, 'Bring it in').click();
    await expect(page).toHaveURL(/dashboard/);

    await synced(page);
    await page.goto(`/customers/${asha.id}`);
    await expect(balance(page)).toContainText('₹585');
    await synced(page);
  } finally {
    await emptyServer.stop();
  }
});
