import { expect } from 'vitest';
import { deleting, editing } from '../actions/entries';
import { damage } from '../damage';
import { test } from './stage';

test('after pg_restore of an older dump, all that any phone holds returns, though the counter has caught up', async ({
  stage,
  server,
}) => {
  const { a, b, world } = stage;
  const restore = await world.dump(() => server.database.dumpAll());
  await stage.giveMany(a, 3);
  await stage.sync(a);
  const seenByA = world.shop.head;
  await restore();
  expect(world.shop.rows.entry.size).toBe(0);

  await stage.giveMany(b, 5);
  await stage.sync(b);
  expect(world.shop.head.version).toBeGreaterThan(seenByA.version);
  expect(await stage.settle()).toBe(800);
});

test.for(['A', 'B'])('an edit and a deletion outlive a rewind when %s reconnects first', async (first, { stage }) => {
  const { a, b, world } = stage;
  const [edited, deleted] = [await stage.give(a, 100), await stage.give(a, 2000)];
  await stage.sync(a);
  const restore = await world.dump();
  await stage.give(b, 5);
  await stage.sync(b, a);
  await stage.save(a, editing(edited, { amountPaise: 70 }));
  await stage.save(a, deleting(deleted));
  await stage.sync(a);
  await restore();
  await stage.sync(first === 'A' ? a : b);
  expect(await stage.settle()).toBe(75);
});

test('an entry too large for one request returns with every edit, beside an edit made since the rewind', async ({
  stage,
}) => {
  const { a, b, world } = stage;
  const entry = await stage.give(a, 100);
  await stage.sync(a, b);
  const restore = await world.dump();
  let shown = entry;
  const edits = Array.from({ length: 400 }, (_, count) => {
    const fields = { note: `${count} ${'क'.repeat(1990)}` };
    const edit = editing(shown, fields);
    shown = { ...shown, ...fields };
    return edit;
  });
  for (const edit of edits) await stage.save(a, edit);
  await stage.sync(a);
  await restore();
  await stage.save(b, editing(entry, { amountPaise: 70 }));
  await stage.sync(b, a);
  expect(stage.entry(entry)).toMatchObject({ note: shown.note, history: { length: 401 } });
  expect(await stage.attention(a)).toEqual([]);
  expect(await stage.settle()).toBe(70);
});

test('a phone killed after offering back the first of twenty batches offers the rest', async ({ stage }) => {
  const { a, world } = stage;
  const restore = await world.dump();
  await stage.giveMany(a, 40);
  await stage.sync(a);
  await restore();
  // A proxy that takes only small requests makes the batches small.
  a.network.nextEvent = ({ offer }) => (offer?.entry.length > 2 ? '413' : 'delivered');
  void a.tab.client.sync();
  while (world.shop.rows.entry.size === 0) await world.timeline.pass(20);
  a.kill();
  expect(world.shop.rows.entry.size).toBe(2);
  await stage.sync(a);
  expect(await stage.settle()).toBe(4000);
});

test('a phone that logs out offline after a rewind keeps its copy, and refills the server', async ({ stage }) => {
  const { a, world } = stage;
  const restore = await world.dump();
  await stage.give(a, 100);
  await stage.sync(a);
  await restore();
  a.network.next.push('offline');
  expect(await world.timeline.until(a.logOut())).toBe('unconfirmed');
  expect(await stage.settle()).toBe(100);
});

test('an unreadable page does not stop a phone from offering the rest, or from sending its outbox', async ({
  stage,
}) => {
  const { a, b, world } = stage;
  const restore = await world.dump();
  await stage.giveMany(a, 20);
  await stage.sync(a, b);
  await stage.give(a, 5);
  await damage(world, a, 'a page unreadable');
  await restore();
  expect(await stage.settle()).toBe(2005);
});

test('an edit that stands in the book is not undone by a copy in which it had lost', async ({ stage }) => {
  const { a, b, world } = stage;
  const c = await world.addDevice();
  const entry = await stage.give(a, 100);
  await stage.sync(a, b, c);
  const restore = await world.dump();
  await stage.save(a, editing(entry, { amountPaise: 70 }));
  await stage.sync(a, b);
  await restore();
  await stage.save(c, editing(entry, { amountPaise: 90 }));
  await stage.sync(c, a, c);
  // The only phone that was told of the conflict is gone, and the one that still has the losing edit is first back.
  await a.replaceStorage();
  await restore();
  await stage.sync(b, c);
  await stage.settle();
  expect((await stage.attention(b)).length + (await stage.attention(c)).length).toBe(1);
});

test('a stray 413 on the way does not make a recovery give up a row', async ({ stage }) => {
  const { a, world } = stage;
  const restore = await world.dump();
  await stage.give(a, 100);
  await stage.sync(a);
  await restore();
  let strays = 0;
  a.network.nextEvent = ({ offer }) => (offer?.entry.length === 1 && strays++ === 0 ? '413' : 'delivered');
  await stage.sync(a);
  expect([strays, await stage.attention(a)]).toEqual([2, []]);
  expect(await stage.settle()).toBe(100);
});
