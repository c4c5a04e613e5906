import { expect } from '@playwright/test';
import path from 'node:path';
import { build, preview } from 'vite';
import { button, field, record, save, sheet, tapKeys } from './harness/counter';
import { chip, link } from './harness/frame';
import { test } from './harness/test';

const PWA = path.resolve(import.meta.dirname, '..');

test('a new version leaves an open form alone, its queue arrives once, and the old tab still finds its code', async ({
  shop,
  open,
  server,
}, testInfo) => {
  // The next version is a second build, whose files all have other names.
  const outDir = testInfo.outputPath('app');
  const config = { root: PWA, logLevel: 'error' } as const;
  const output = { entryFileNames: 'assets/next-[hash].js', chunkFileNames: 'assets/next-[hash].js' };
  await build({ ...config, build: { outDir, rolldownOptions: { output } } });
  const next = await preview({
    ...config,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, proxy: { '/api': server.url } },
  });
  try {
    const asha = await shop.addCustomer('Asha Rani');
    const phone = await open(`/customers/${asha.id}`, { cached: true });
    const old = phone.page;
    phone.network.fail('cut');
    for (const amount of ['1', '2', '3']) await record(old, 'Given', amount);
    const second = await old.context().newPage();
    await second.goto('/settings');
    await button(old, 'Given').click();
    await tapKeys(old, '40');
    await field(sheet(old), 'Note').fill('Half typed');
    await old.evaluate(() => (document.body.dataset.neverReloaded = 'yes'));

    phone.network.leadTo(next.resolvedUrls?.local[0] ?? '');
    await second.evaluate(() => dispatchEvent(new Event('online')));
    await button(second, 'Update').click();
    await expect(second.locator('script[type=module]')).toHaveAttribute('src', /next-/);
    await expect(chip(second)).toHaveText('3 waiting');
    await expect(button(second, 'Update')).toHaveCount(0);

    await expect(field(sheet(old), 'Note')).toHaveValue('Half typed');
    await save(old);
    await phone.goOffline();
    await button(old, 'Back').click();
    await link(old, 'Profile').click();
    await expect(button(old, 'Share business card')).toBeVisible();
    await expect(old.locator('body')).toHaveAttribute('data-never-reloaded', 'yes');

    await phone.goOnline();
    await expect(chip(old)).toHaveText('Synced');
    expect(await shop.entries()).toMatchObject([40, 3, 2, 1].map((amount) => ({ amount })));
    await second.close();
    await button(old, 'Update').click();
    await expect(old.locator('script[type=module]')).toHaveAttribute('src', /next-/);
    await expect.poll(() => old.evaluate(() => caches.has('retired-assets'))).toBe(false);
  } finally {
    await next.close();
  }
});
