import { expect } from 'vitest';
import { editEntry } from '../../../pwa/src/data/entries/write-entries';
import { readRemarks, readStands } from '../../../pwa/src/data/remarks/read-remarks';
import { answering, speak } from '../actions/remarks';
import { test } from './scenario';

test('an agreement and an answered question come back after a rewind, and the agreement is marked only by a change', async ({
  scenario,
}) => {
  const { a, b, world, customerId } = scenario;
  const read = (device, query) => world.timeline.until(device.book.read(query));
  const rewind = await world.dump();
  const entry = await scenario.give(a, 209_000);
  await scenario.sync(a);
  await speak(world, customerId);
  await speak(world, customerId, entry.id);
  await scenario.sync(a, b);
  const [question, agreement] = await read(a, readRemarks);
  const stands = (device) => read(device, (tables) => readStands(tables, agreement));
  await scenario.save(a, answering(question, 'Your son came'));

  await rewind();
  await scenario.sync(b, a, b);
  expect(await read(b, readRemarks)).toMatchObject([{ answer: 'Your son came' }, { seenPaise: 209_000 }]);
  expect([await stands(a), await stands(b)]).toEqual([true, true]);

  await scenario.save(b, { write: (tx) => editEntry(tx, entry, { amountPaise: 100 }) });
  expect([await stands(a), await stands(b)]).toEqual([true, false]);
  expect(await scenario.settle()).toBe(100);
  expect(await stands(a)).toBe(false);
});

test('a question that one phone has without its entry comes back after a rewind, once another brings the entry', async ({
  scenario,
}) => {
  const { a, b, world, customerId } = scenario;
  const rewind = await world.dump();
  const entry = await scenario.give(a, 209_000);
  await scenario.sync(a);
  await speak(world, customerId, entry.id);
  // The edit puts the entry after the question in a pull, which then breaks off between the two.
  await scenario.save(a, { write: (tx) => editEntry(tx, entry, { amountPaise: 100 }) });
  await scenario.syncUnheard(a);
  b.kill();
  b.pageSize = 1;
  await scenario.syncOnly(b, 2);
  expect((await b.screen.look()).rows).toMatchObject({ remark: [{ entryId: entry.id }], entry: [] });

  await rewind();
  await scenario.sync(b);
  expect(await scenario.attention(b)).toEqual([]);
  expect(await scenario.settle()).toBe(100);
  for (const { screen } of [a, b]) expect(screen.rows.remark).toMatchObject([{ seenPaise: 209_000 }]);
});
