import { expect } from 'vitest';
import { editProfile } from '../../../pwa/src/data/profile/write-profile';
import { saleOf } from '../../../pwa/src/ledger/invoices/test-sale';
import { addingCustomer } from '../actions/customers';
import { deleting, editing } from '../actions/entries';
import { issuing } from '../actions/invoices';
import { keeping } from '../actions/reports';
import { Stage, test } from './stage';

test('after bahi restore, all that two phones recorded since bahi backup returns, once each', async ({
  stage,
  server,
}) => {
  const { a, b, world, customerId } = stage;
  const [edited, deleted] = [await stage.give(a, 1), await stage.give(b, 20)];
  await stage.sync(a, b, a);
  const restore = await world.dump(() => server.dump());

  await stage.save(a, editing(edited, { amountPaise: 3 }));
  await stage.give(a, 400);
  await stage.save(a, addingCustomer(world.random.id(), 'Balu Example'));
  await stage.sync(a);
  await stage.save(b, deleting(deleted));
  await stage.save(b, issuing(world.random.id(), saleOf(customerId, 5000)));
  await stage.save(b, keeping(world.random.id(), { purpose: 'dayClose', date: '2022-03-31', countedPaise: 900 }));
  await stage.sync(b);
  // One that the server took without the phone hearing of it, and one that was never sent.
  await stage.give(a, 60_000);
  await stage.syncUnheard(a);
  await stage.give(b, 700_000);

  await restore();
  const amounts = (entries) => [...entries].map(({ amountPaise, deleted }) => (deleted ? -amountPaise : amountPaise));
  const sorted = (entries) => amounts(entries).sort((x, y) => x - y);
  expect(sorted(world.shop.rows.entry.values())).toEqual([1, 20]);

  expect([await stage.settle(), await stage.due(b)]).toEqual([765_403, 765_403]);
  for (const rows of [world.shop.rows, a.screen.rows, b.screen.rows]) {
    expect(sorted(rows.entry.values())).toEqual([-20, 3, 400, 5000, 60_000, 700_000]);
    expect([rows.customer, rows.invoice, rows.report].map((kind) => [...kind.values()].length)).toEqual([2, 1, 1]);
  }
  expect([await stage.attention(a), await stage.attention(b)]).toEqual([[], []]);
});

test('a shop that was opened after bahi backup returns whole after bahi restore, with no new login', async ({
  stage: _earlier,
  server,
}) => {
  const lastNight = await server.dump();
  const stage = await Stage.set(server);
  const { a, b, world } = stage;
  await stage.save(a, { write: (tx) => editProfile(tx, { businessName: 'Later Store', upiId: 'later@example' }) });
  await stage.give(b, 500);
  await stage.sync(a, b, a);

  const restore = await world.dump(async () => lastNight);
  await restore();
  expect([...(world.shop.rows.entry?.values() ?? [])]).toEqual([]);
  expect(await stage.settle()).toBe(500);
  expect([...world.shop.rows.profile.values()]).toMatchObject([
    { businessName: 'Later Store', upiId: 'later@example' },
  ]);
  expect([await stage.attention(a), await stage.attention(b)]).toEqual([[], []]);
  world.close();
});
