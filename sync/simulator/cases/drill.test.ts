import { expect } from 'vitest';
import { editProfile } from '../../../pwa/src/data/profile/write-profile';
import { saleOf } from '../../../pwa/src/ledger/testing/sale';
import { addingCustomer } from '../actions/customers';
import { deleting, editing } from '../actions/entries';
import { issuing } from '../actions/invoices';
import { keeping } from '../actions/reports';
import { Scenario, test } from './scenario';

test('after bahi restore, all that two phones recorded since bahi backup returns, once each', async ({
  scenario,
  server,
}) => {
  const { a, b, world, customerId } = scenario;
  const [edited, deleted] = [await scenario.give(a, 1), await scenario.give(b, 20)];
  await scenario.sync(a, b, a);
  const restore = await world.dump(() => server.dump());

  await scenario.save(a, editing(edited, { amountPaise: 3 }));
  await scenario.give(a, 400);
  await scenario.save(a, addingCustomer(world.random.id(), 'Balu Example'));
  await scenario.sync(a);
  await scenario.save(b, deleting(deleted));
  await scenario.save(b, issuing(world.random.id(), saleOf(customerId, 5000)));
  await scenario.save(b, keeping(world.random.id(), { purpose: 'dayClose', date: '2022-03-31', countedPaise: 900 }));
  await scenario.sync(b);
  // One that the server took without the phone hearing of it, and one that was never sent.
  await scenario.give(a, 60_000);
  await scenario.syncUnheard(a);
  await scenario.give(b, 700_000);

  await restore();
  const amounts = (entries) => [...entries].map(({ amountPaise, deleted }) => (deleted ? -amountPaise : amountPaise));
  const sorted = (entries) => amounts(entries).sort((x, y) => x - y);
  expect(sorted(world.shop.rows.entry.values())).toEqual([1, 20]);

  expect([await scenario.settle(), await scenario.due(b)]).toEqual([765_403, 765_403]);
  for (const rows of [world.shop.rows, a.screen.rows, b.screen.rows]) {
    expect(sorted(rows.entry.values())).toEqual([-20, 3, 400, 5000, 60_000, 700_000]);
    expect([rows.customer, rows.invoice, rows.report].map((kind) => [...kind.values()].length)).toEqual([2, 1, 1]);
  }
  expect([await scenario.attention(a), await scenario.attention(b)]).toEqual([[], []]);
});

test('a shop that was opened after bahi backup returns whole after bahi restore, with no new login', async ({
  scenario: _earlier,
  server,
}) => {
  const lastNight = await server.dump();
  const scenario = await Scenario.open(server);
  const { a, b, world } = scenario;
  await scenario.save(a, { write: (tx) => editProfile(tx, { businessName: 'Later Store', upiId: 'later@example' }) });
  await scenario.give(b, 500);
  await scenario.sync(a, b, a);

  const restore = await world.dump(async () => lastNight);
  await restore();
  expect([...(world.shop.rows.entry?.values() ?? [])]).toEqual([]);
  expect(await scenario.settle()).toBe(500);
  expect([...world.shop.rows.profile.values()]).toMatchObject([
    { businessName: 'Later Store', upiId: 'later@example' },
  ]);
  expect([await scenario.attention(a), await scenario.attention(b)]).toEqual([[], []]);
  world.close();
});
