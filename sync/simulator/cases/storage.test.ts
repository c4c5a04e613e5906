import { expect } from 'vitest';
import { adding, deleting, editing } from '../actions/entries';
import { damage, DAMAGES } from '../damage';
import { test } from './stage';

test('a phone that was rolled back sends its later entries, and its earlier ones once', async ({ stage }) => {
  const { a } = stage;
  await stage.give(a, 100);
  const snapshot = await a.snapshot();
  await stage.give(a, 20);
  await stage.sync(a);
  await a.replaceStorage(snapshot);
  await stage.give(a, 3);
  expect(await stage.settle()).toBe(123);
});

test('a phone and its clone each send their own entries, and the shared one once', async ({ stage }) => {
  const { a, b } = stage;
  await stage.give(a, 100);
  await b.replaceStorage(await a.snapshot());
  await stage.give(a, 20);
  await stage.give(b, 3);
  expect(await stage.settle()).toBe(123);
});

test('a phone whose storage was wiped downloads the book, and changes nothing in it', async ({ stage }) => {
  const { a, world } = stage;
  await stage.giveMany(a, 30);
  await stage.sync(a);
  const { head } = world.shop;
  await a.replaceStorage();
  expect(await stage.due(a)).toBeUndefined();
  expect(await stage.settle()).toBe(3000);
  expect(world.shop.head).toEqual(head);
});

test('a first sync that is cut off while rows change resumes, with every balance right', async ({ stage }) => {
  const { a, world } = stage;
  const entries = await stage.giveMany(a, 60);
  await stage.sync(a);
  const fresh = await world.addDevice();
  fresh.pageSize = 10;
  let [due, held] = [6000, 0];
  for (let page = 0; page < 5; page++) {
    await stage.syncOnly(fresh, 1);
    fresh.kill();
    expect(await stage.due(fresh)).toBe(due);
    expect(fresh.screen.entries.length).toBeGreaterThan(held);
    held = fresh.screen.entries.length;

    await stage.save(a, editing(entries[page], { amountPaise: 150, date: '2023-01-01' }));
    await stage.save(a, deleting(entries[10 + page]));
    await stage.sync(a);
    await stage.give(fresh, 7);
    due += 50 - 100 + 7;
  }
  expect(held).toBeLessThan(60);
  expect(await stage.settle()).toBe(due);
});

test('entries whose receipts were lost are not counted twice while a first sync sends them again', async ({
  stage,
}) => {
  const { a, b } = stage;
  await stage.giveMany(a, 20);
  await stage.sync(a);
  await b.replaceStorage();
  b.pageSize = 2;
  for (let count = 0; count < 8; count++) {
    await stage.save(b, adding(stage.world.random.id(), { ...stage.fields(100), customerId: '' }));
  }
  // Each timeout halves the batch, so the next requests carry only some of what the server already has.
  for (let tries = 0; tries < 3; tries++) await stage.syncUnheard(b);
  await stage.sync(b);
  expect(await stage.settle()).toBe(2000);
});

test('no balance is shown over an unsent edit of an entry that the first sync has yet to bring', async ({ stage }) => {
  const { a, b, world } = stage;
  await stage.giveMany(a, 20);
  await b.replaceStorage();
  b.pageSize = 2;
  const oldest = await stage.save(
    b,
    adding(world.random.id(), { ...stage.fields(500), customerId: '', date: '2001-01-01' }),
  );
  await stage.syncUnheard(b);
  await stage.sync(a);
  await stage.save(a, deleting(oldest));
  await stage.sync(a);
  await stage.syncOnly(b, 3);
  expect(await stage.due(b)).toBe(2000);
  await stage.save(b, editing(oldest, { amountPaise: 900 }));
  expect(await stage.due(b)).toBeUndefined();
  expect(await stage.settle()).toBe(2000);
});

test.for(Object.keys(DAMAGES))(
  'the daily check finds and repairs %s, and keeps the outbox',
  async (what, { stage }) => {
    const { a, world } = stage;
    await stage.giveMany(a, 12);
    await stage.sync(a);
    await stage.give(a, 5);
    await damage(world, a, what);
    expect(await stage.settle()).toBe(1205);
    expect(world.steps.filter((step) => step.endsWith('A repairs its copy'))).toHaveLength(1);
  },
);

test('an app that learns a kind of row gets those that its cursor has passed', async ({ stage }) => {
  const { a, world } = stage;
  const older = await world.addDevice();
  older.kinds = ['profile', 'customer'];
  older.pageSize = 7;
  world.checkRate = 0;
  await stage.sync(older);
  await stage.giveMany(a, 30);
  await stage.sync(a, older);
  expect((await older.screen.look()).entries).toEqual([]);

  older.kill();
  older.kinds = undefined;
  await stage.settle();
  expect(older.screen.entries).toHaveLength(30);
});
