import { expect } from '@playwright/test';
import { button, customers, entries, field, save, sheet, tapKeys } from './harness/counter';
import { test } from './harness/test';

test.use({ serverFlags: '--enforce-plans' });

test('an enforced free plan stops a sixth customer and an eleventh entry even offline, and the entry waits for a larger plan', async ({
  shop,
  open,
}) => {
  const asha = await shop.addCustomer('Asha Rani');
  for (const name of ['Baldev', 'Meena', 'Ramesh', 'Zoya']) await shop.addCustomer(name);
  await Promise.all(Array.from({ length: 10 }, () => shop.give(asha, 10)));
  const phone = await open('/customers');
  const { page } = phone;
  await phone.goOffline();

  await button(page, 'Add customer').click();
  await field(page, 'Name').fill('Sixth');
  await button(page, 'Save').click();
  await expect(sheet(page).getByRole('alert')).toContainText('Your plan does not allow this.');
  await button(page, 'Close').click();
  await button(page, 'Discard').click();
  await expect(customers(page)).toHaveCount(5);

  await customers(page).first().click();
  await button(page, 'Given').click();
  await tapKeys(page, '11');
  await button(page, 'Save').click();
  await page.getByRole('link', { name: 'See plans' }).click();
  await expect(page).toHaveURL('/pricing');
  await shop.call('PUT', '/users/update-plan', { plan: 'basic' });
  await phone.goOnline();
  await expect.poll(() => page.evaluate(() => JSON.parse(localStorage.user).plan)).toBe('basic');

  await page.goBack();
  await expect(field(sheet(page), 'Amount')).toHaveText('₹11');
  await save(page);
  await expect(entries(page)).toHaveCount(11);
});

test('enforced plans keep reports for premium', async ({ shop, open }) => {
  await shop.call('PUT', '/users/update-plan', { plan: 'standard' });
  const { page } = await open('/reports/day');
  await expect(page.getByRole('link', { name: 'See plans' })).toBeVisible();
  await expect(button(page, 'Close the day')).toHaveCount(0);
  await shop.call('PUT', '/users/update-plan', { plan: 'premium' });
  await expect(button(page, 'Close the day')).toBeVisible();
});
