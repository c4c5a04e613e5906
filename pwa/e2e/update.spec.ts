import { expect } from '@playwright/test';
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { preview } from 'vite';
import { button, field, record, save, sheet, tapKeys } from './harness/counter';
import { chip, link } from './harness/frame';
import { test } from './harness/test';

const BUILT = path.resolve(import.meta.dirname, '../dist/app');

/** Copies the built app as another build would write it: every script has a new name, and the page a new revision. */
async function writeNextVersion(folder: string) {
  await cp(BUILT, folder, { recursive: true, filter: (file) => !/\.(br|gz)$/.test(file) });
  const scripts = (await readdir(path.join(folder, 'assets'))).filter((name) => name.endsWith('.js'));
  const renamed = (text: string) =>
    text.replace(/[\w.-]+\.js\b/g, (name) => (scripts.includes(name) ? `next-${name}` : name));
  for (const file of ['index.html', 'sw.js', ...scripts.map((name) => `assets/${name}`)]) {
    const text = await readFile(path.join(folder, file), 'utf8');
    await rm(path.join(folder, file));
    await writeFile(path.join(folder, renamed(file)), renamed(text).replaceAll('"revision":"', '"revision":"next-'));
  }
}

test('a new version leaves an open form alone, its queue arrives once, and the old tab still finds its code', async ({
  shop,
  open,
  server,
}, testInfo) => {
  const outDir = testInfo.outputPath('app');
  await writeNextVersion(outDir);
  const next = await preview({
    configFile: false,
    logLevel: 'error',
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
