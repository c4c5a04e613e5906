import { expect } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import limits from '../../../sync/contract/limits.json' with { type: 'json' };
import { button, customers, entries, record } from '../harness/counter';
import { test } from '../harness/test';
import type { Shop } from '../harness/shop';

const ROUNDS = 7;
const ENTRIES_A_DAY = 20;

async function fill(shop: Shop, name: string, count: number) {
  const { shopId } = await shop.call('GET', '/auth/me');
  const customerId = (await shop.addCustomer(name)).id;
  const mutations = Array.from({ length: count }, (_, index) => {
    const at = new Date(Date.now() - (1 + index / ENTRIES_A_DAY) * 86_400_000).toISOString();
    const fields = { customerId, type: 'expense', amountPaise: 100, category: 'General', date: at.slice(0, 10) };
    return { id: randomUUID(), name: 'entry.add', v: 1, at, args: { id: randomUUID(), fields } };
  });
  const request = { protocol: 1, nonce: 'bench', shopId, seen: null, cursor: null, kinds: ['profile'] };
  while (mutations.length > 0) {
    await shop.call('POST', '/sync', { ...request, mutations: mutations.splice(0, limits.mutationsPerRequest) });
  }
}

async function timed(into: number[], step: () => Promise<void>) {
  const start = performance.now();
  await step();
  into.push(performance.now() - start);
}

const median = (ms: number[]) => Math.round(ms.sort((a, b) => a - b)[Math.floor(ms.length / 2)]);

test('opening an account and writing in it, with 20,000 entries and with 50', async ({ shop, open }) => {
  const accounts = [50, 20_000].map((count) => ({ count, name: `Has ${count}`, opening: [], writing: [] }));
  for (const { name, count } of accounts) await fill(shop, name, count);
  const { page } = await open('/customers');

  for (let round = 1; round <= ROUNDS; round++) {
    for (const { name, count, opening, writing } of accounts) {
      await timed(opening, async () => {
        await customers(page).filter({ hasText: name }).click();
        await entries(page).first().waitFor();
      });
      await timed(writing, async () => {
        await record(page, 'Given', '1');
        await expect(entries(page).first()).toContainText(`Balance ₹${(count + round).toLocaleString('en-IN')}`);
      });
      await button(page, 'Back').click();
    }
  }

  for (const step of ['opening', 'writing'] as const) {
    const [short, long] = accounts.map((account) => median(account[step]));
    console.log(`${step}: ${long} ms against ${short} ms, a ratio of ${(long / short).toFixed(2)}`);
  }
});
