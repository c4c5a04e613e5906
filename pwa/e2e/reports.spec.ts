import { expect, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { readPdf } from '../src/pdf/testing/reader';
import { DESKTOP } from './harness/chromium';
import { button, field, save, sheet } from './harness/counter';
import { synced } from './harness/device';
import { test } from './harness/test';

const table = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const lines = (page: Page, name: string) => table(page, name).getByRole('listitem');

async function download(page: Page, format: 'CSV' | 'PDF') {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, format).click()]);
  return readFile(await file.path());
}

test('a day is closed and a report saved offline, and a second device has both', async ({ shop, open }) => {
  const asha = await shop.addCustomer('Asha Rani');
  await shop.give(asha, 900);
  await shop.receive(asha, 300, { note: 'part payment' });
  await shop.receive(asha, 50, { mode: 'upi' });
  await shop.addEntry({ type: 'expense', amount: 40, category: 'Rent' });
  const phone = await open('/dashboard');
  const { page } = phone;
  await phone.goOffline();
  await page.getByRole('link', { name: 'Reports' }).click();
  await page.getByRole('link', { name: 'Day book' }).click();
  await expect(lines(page, 'Cash in hand')).toHaveText(['Cash received ₹300', 'Cash given ₹40']);
  await button(page, 'Enter opening cash').click();
  await field(page, 'Opening cash').fill('0');
  await save(page);
  await expect(lines(page, 'Cash in hand')).toHaveText([/₹0$/, /₹300$/, /₹40$/, 'Closing cash ₹260']);

  await button(table(page, 'Cash in hand'), '₹300').click();
  await sheet(page).getByRole('button', { name: 'part payment' }).click();
  await expect(button(sheet(page), 'Edit')).toBeVisible();
  await button(sheet(page), 'Close').click();
  await expect(page.getByRole('dialog')).toHaveCount(1);
  await button(sheet(page), 'Close').click();

  await button(page, 'Close the day').click();
  await button(page, 'Save').click();
  await expect(sheet(page).getByRole('alert')).toContainText('Type the cash you counted');
  await field(page, 'Cash counted').fill('250');
  await save(page);
  await expect(table(page, 'Cash in hand')).toContainText('₹10 less than the book says.');
  await button(page, 'The day after').click();
  await expect(lines(page, 'Cash in hand').first()).toHaveText('Opening cash ₹250');

  await page.goto('/reports/custom');
  await field(page, 'Grouping').selectOption('By customer');
  await expect(lines(page, 'Matching entries').first()).toContainText('Asha Rani');
  await button(page, 'Filter').click();
  await field(sheet(page), 'Mode').selectOption('UPI');
  await button(sheet(page), 'Show').click();
  await expect(lines(page, 'Matching entries').last()).toHaveText(/^Total Entries 1\s*Money in ₹50$/);
  await button(page, 'Save report').click();
  await field(sheet(page), 'Name').fill('UPI takings');
  await save(page);
  await phone.goOnline();
  await synced(page);

  const desk = (await open('/reports/day', DESKTOP)).page;
  await expect(desk.getByRole('row', { name: 'Cash counted' })).toContainText('₹250');
  await desk.getByRole('link', { name: 'Reports' }).click();
  await desk.getByRole('link', { name: 'UPI takings' }).click();
  await expect(desk.getByRole('row', { name: 'Asha Rani' }).getByRole('cell')).toHaveText(['1', '₹50', '₹0', '₹0']);
  await desk.goto('/activity');
  await expect(desk.getByText(/Added: Close of .*, ₹250 counted/)).toBeVisible();
});

test('the GST summary is net of credit notes, names cancelled numbers, and downloads offline', async ({
  shop,
  open,
}) => {
  await shop.call('PUT', '/profile/update', { gstNumber: '03ZZZPZ0001Z1ZJ' });
  const buyer = await shop.addCustomer('=1+1');
  const rice = { name: 'Rice', quantity: 10, unitPrice: 100, gstRate: 5, hsn: '1006' };
  const sell = () => shop.call('POST', '/invoices', { customerId: buyer.id, lines: [rice] });
  const [kept, cancelled, credited] = [await sell(), await sell(), await sell()];
  await shop.call('POST', `/invoices/${cancelled.id}/cancel`, { reason: 'a slip' });
  await shop.call('POST', `/invoices/${credited.id}/credit-notes`, { reason: 'returned' });
  await shop.give(buyer, 70, { date: '2020-01-01' });
  const desk = await open('/reports/gst', DESKTOP);
  const { page } = desk;
  await desk.cacheApp();
  await desk.goOffline();

  const total = table(page, 'By rate').getByRole('row', { name: 'Total' });
  await expect(total.getByRole('cell')).toHaveText(['₹1,000', '₹25', '₹25', '₹0', '₹1,050']);
  const series = table(page, 'Numbers issued').getByRole('row').nth(1);
  await expect(series.getByRole('cell')).toHaveText([kept.number, credited.number, '3', cancelled.number]);
  expect(String(await download(page, 'CSV'))).toContain('\r\nHSN 1006,5%,,10,1000.00,25.00,25.00,0.00,1050.00\r\n');
  const { text } = await readPdf(await download(page, 'PDF'));
  for (const words of ['GST summary', '₹1,050', cancelled.number]) expect(text).toContain(words);
  await button(total, '₹1,000').click();
  await expect(sheet(page).getByRole('link')).toHaveText([/−₹1,000$/, / ₹1,000$/, / ₹1,000$/]);
  await sheet(page).getByRole('link').last().click();
  await expect(page).toHaveURL(`/invoices/${kept.id}`);

  await page.goto('/reports/dues');
  expect(String(await download(page, 'CSV'))).toContain("\r\n'=1+1,1120.00,1050.00,0.00,0.00,70.00\r\n");
});
