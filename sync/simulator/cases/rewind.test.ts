import { expect } from 'vitest';
import { deleting, editing } from '../actions/entries';
import { damage } from '../damage';
import { test } from './scenario';

test('after pg_restore of an older dump, all that any phone holds returns, though the counter has caught up', async ({
  scenario,
  server,
}) => {
  const { a, b, world } = scenario;
  const restore = await world.dump(() => server.database.dumpAll());
  await scenario.giveMany(a, 3);
  await scenario.sync(a);
  const seenByA = world.shop.head;
  await restore();
  expect(world.shop.rows.entry.size).toBe(0);

  await scenario.giveMany(b, 5);
  await scenario.sync(b);
  expect(world.shop.head.version).toBeGreaterThan(seenByA.version);
  expect(await scenario.settle()).toBe(800);
});

test.for(['A', 'B'])(
  'an edit and a deletion outlive a rewind when %s reconnects first',
  async (first, { scenario }) => {
    const { a, b, world } = scenario;
    const [edited, deleted] = [await scenario.give(a, 100), await scenario.give(a, 2000)];
    await scenario.sync(a);
    const restore = await world.dump();
    await scenario.give(b, 5);
    await scenario.sync(b, a);
    await scenario.save(a, editing(edited, { amountPaise: 70 }));
    await scenario.save(a, deleting(deleted));
    await scenario.sync(a);
    await restore();
    await scenario.sync(first === 'A' ? a : b);
    expect(await scenario.settle()).toBe(75);
  },
);

test('an entry too large for one request returns with every edit, beside an edit made since the rewind', async ({
  scenario,
}) => {
  const { a, b, world } = scenario;
  const entry = await scenario.give(a, 100);
  await scenario.sync(a, b);
  const restore = await world.dump();
  let shown = entry;
  const edits = Array.from({ length: 400 }, (_, count) => {
    const fields = { note: `${count} ${'क'.repeat(1990)}` };
    const edit = editing(shown, fields);
    shown = { ...shown, ...fields };
    return edit;
  });
  for (const edit of edits) await scenario.save(a, edit);
  await scenario.sync(a);
  await restore();
  await scenario.save(b, editing(entry, { amountPaise: 70 }));
  await scenario.sync(b, a);
  expect(scenario.entry(entry)).toMatchObject({ note: shown.note, history: { length: 401 } });
  expect(await scenario.attention(a)).toEqual([]);
  expect(await scenario.settle()).toBe(70);
});

test('a phone killed after offering back the first of twenty batches offers the rest', async ({ scenario }) => {
  const { a, world } = scenario;
  const restore = await world.dump();
  await scenario.giveMany(a, 40);
  await scenario.sync(a);
  await restore();
  // A proxy that takes only small requests makes the batches small.
  a.network.nextEvent = ({ offer }) => (offer?.entry.length > 2 ? '413' : 'delivered');
  void a.tab.client.sync();
  while (world.shop.rows.entry.size === 0) await world.timeline.pass(20);
  a.kill();
  expect(world.shop.rows.entry.size).toBe(2);
  await scenario.sync(a);
  expect(await scenario.settle()).toBe(4000);
});

test('a phone that logs out offline after a rewind keeps its copy, and refills the server', async ({ scenario }) => {
  const { a, world } = scenario;
  const restore = await world.dump();
  await scenario.give(a, 100);
  await scenario.sync(a);
  await restore();
  a.network.next.push('offline');
  expect(await world.timeline.until(a.logOut())).toBe('unconfirmed');
  expect(await scenario.settle()).toBe(100);
});

test('an unreadable page does not stop a phone from offering the rest, or from sending its outbox', async ({
  scenario,
}) => {
  const { a, b, world } = scenario;
  const restore = await world.dump();
  await scenario.giveMany(a, 20);
  await scenario.sync(a, b);
  await scenario.give(a, 5);
  await damage(world, a, 'a page unreadable');
  await restore();
  expect(await scenario.settle()).toBe(2005);
});

test('an edit that stands in the book is not undone by a copy in which it had lost', async ({ scenario }) => {
  const { a, b, world } = scenario;
  const c = await world.addDevice();
  const entry = await scenario.give(a, 100);
  await scenario.sync(a, b, c);
  const restore = await world.dump();
  await scenario.save(a, editing(entry, { amountPaise: 70 }));
  await scenario.sync(a, b);
  await restore();
  await scenario.save(c, editing(entry, { amountPaise: 90 }));
  await scenario.sync(c, a, c);
  // The only phone that was told of the conflict is gone, and the one that still has the losing edit is first back.
  await a.replaceStorage();
  await restore();
  await scenario.sync(b, c);
  await scenario.settle();
  expect((await scenario.attention(b)).length + (await scenario.attention(c)).length).toBe(1);
});

test('a stray 413 on the way does not make a recovery give up a row', async ({ scenario }) => {
  const { a, world } = scenario;
  const restore = await world.dump();
  await scenario.give(a, 100);
  await scenario.sync(a);
  await restore();
  let strays = 0;
  a.network.nextEvent = ({ offer }) => (offer?.entry.length === 1 && strays++ === 0 ? '413' : 'delivered');
  await scenario.sync(a);
  expect([strays, await scenario.attention(a)]).toEqual([2, []]);
  expect(await scenario.settle()).toBe(100);
});
