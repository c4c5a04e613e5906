import { expect } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { button, field, sheet } from './harness/counter';
import { chip, link } from './harness/frame';
import { test } from './harness/test';

const PICTURE = path.resolve(import.meta.dirname, '../public/icons/icon-192.png');

test('offline, a field saves on its button, on Enter, on leaving and on Back, and a bad number stays to be mended', async ({
  shop,
  open,
}) => {
  const phone = await open('/dashboard');
  const { page } = phone;
  await link(page, 'Profile').click();
  const edit = async (label: string, text: string) => {
    await button(page, `Edit ${label}`).click();
    await field(page, label).fill(text);
  };
  await phone.goOffline();
  await expect(page.getByRole('main').getByText(shop.email)).toBeVisible();
  await expect(button(page, 'Edit Email')).toHaveCount(0);

  await edit('Business type', 'Retail');
  await button(page, 'Save').click();
  await edit('About', 'Never mind');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Edit About')).toBeFocused();
  await edit('Address', '12 Mandi Road');
  await page.getByRole('heading', { level: 1 }).click();

  for (const [label, bad, complaint, good] of [
    ['Business name', ' ', 'Please enter your business name.', 'Gill & Sons'],
    ['GST number', '03ZZZPZ0001Z1ZK', 'That GSTIN is not valid', '03zzzpz0001z1zj'],
    ['UPI ID', 'gill', 'A UPI ID looks like', 'gill@examplebank'],
    ['Udyam number', '12345', 'A Udyam number looks like', 'UDYAM-I-PB-00-0000001'],
  ]) {
    await edit(label, bad);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText(complaint);
    await expect(field(page, label)).toHaveValue(bad);
    await field(page, label).fill(good);
    await page.keyboard.press('Enter');
    await expect(button(page, `Edit ${label}`)).toBeFocused();
  }
  await expect(page.getByText('not the usual form')).toBeVisible();

  await edit('Phone', '90000');
  await page.goBack();
  await expect(page.getByRole('alert')).toContainText('Phone was not saved.');
  await button(page, 'Continue').click();
  await expect(field(page, 'Phone')).toHaveValue('90000');
  await field(page, 'Phone').fill('9000000009');
  await page.goBack();
  await expect(chip(page)).toHaveText('7 waiting');

  await phone.goOnline();
  await expect
    .poll(() => shop.call('GET', '/users/me'))
    .toMatchObject({
      businessName: 'Gill & Sons',
      businessType: 'Retail',
      about: '',
      phone: '9000000009',
      address: '12 Mandi Road',
      gstNumber: '03ZZZPZ0001Z1ZJ',
      upiId: 'gill@examplebank',
      udyamNumber: 'UDYAM-I-PB-00-0000001',
    });
});

test('a photo must be chosen and be a picture, then shows with no network, and can be removed', async ({ open }) => {
  const phone = await open('/profile', { cached: true });
  const { page } = phone;
  const picker = page.locator('input[type=file]');
  await button(page, 'Change photo').click();
  await button(page, 'Upload').click();
  await expect(page.getByRole('alert')).toHaveText('Please select an image first.');
  await picker.setInputFiles({ name: 'shop.png', mimeType: 'image/png', buffer: Buffer.from('a shopping list') });
  await button(page, 'Upload').click();
  await expect(page.getByRole('alert')).toContainText('not a picture we can use');
  await picker.setInputFiles(PICTURE);
  await button(page, 'Upload').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  const photo = button(page, 'Change photo').locator('img');
  await expect
    .poll(() => photo.evaluate(async (image: HTMLImageElement) => (await caches.match(image.src))?.ok))
    .toBe(true);
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await phone.goOffline();
  await page.reload();
  await expect(photo).toHaveJSProperty('naturalWidth', 192);

  await phone.goOnline();
  await button(page, 'Change photo').click();
  await button(page, 'Remove photo').click();
  await button(page.getByRole('dialog', { name: 'Remove the photo?' }), 'Remove photo').click();
  await expect(photo).toHaveCount(0);
});

test('the business card goes to WhatsApp as text, and is saved as a picture where nothing can share it', async ({
  shop,
  open,
}) => {
  await shop.call('PUT', '/profile/update', {
    businessName: 'Gill & Sons',
    businessType: 'Retail',
    phone: '9000000009',
  });
  const { page } = await open('/profile');
  await button(page, 'Share business card').click();
  const address = new URL((await link(page, 'WhatsApp').getAttribute('href')) ?? '');
  expect(address.host).toBe('wa.me');
  expect(address.searchParams.get('text')).toBe('Gill & Sons\nRetail\nSimran Gill\n90000 00009');

  const [download] = await Promise.all([page.waitForEvent('download'), button(sheet(page), 'Picture').click()]);
  const png = await readFile(await download.path());
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', 1050, 600]);
});
