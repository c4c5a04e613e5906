import { expect } from 'vitest';
import { retrying } from '../actions/attention';
import { editingCustomer } from '../actions/customers';
import { addingUnchecked, deleting, editing } from '../actions/entries';
import { test } from './stage';

test('S9 edits of one customer keep both fields, and the later arrival wins a shared one', async ({ stage }) => {
  const { a, b, customerId } = stage;
  await stage.save(b, editingCustomer(customerId, { name: 'Typed first', category: 'Milk' }));
  await stage.save(a, editingCustomer(customerId, { name: 'Typed second', address: 'Lane 2' }));
  await stage.sync(a, b);
  await stage.settle();
  const [customer] = a.screen.customers;
  expect(customer).toMatchObject({ name: 'Typed first', category: 'Milk', address: 'Lane 2' });
  expect(customer.history.at(-1).old.name).toBe('Typed second');
});

test.for([
  ['edit', []],
  ['deletion', ['entry_deleted']],
])('S9 a deletion beats an edit when the %s arrives first', async ([first, codes], { stage }) => {
  const { a, b } = stage;
  const entry = await stage.give(a, 100);
  await stage.sync(a, b);
  await stage.save(a, editing(entry, { amountPaise: 70 }));
  await stage.save(b, deleting(entry));
  await stage.sync(first === 'edit' ? a : b);
  expect(await stage.settle()).toBe(0);
  expect((await stage.attention(a)).map(({ code }) => code)).toEqual(codes);
});

test('S9 of two edits of an entry the first stands, and the second needs attention', async ({ stage }) => {
  const { a, b } = stage;
  const entry = await stage.give(a, 100);
  await stage.sync(a, b);
  await stage.save(a, editing(entry, { amountPaise: 70 }));
  await stage.save(b, editing(entry, { amountPaise: 90 }));
  await stage.sync(a, b);
  expect(await stage.settle()).toBe(70);
  expect(await stage.attention(b)).toMatchObject([{ code: 'edit_conflict', typed: { amountPaise: 90 } }]);
});

test('a refused entry that a phone and its clone each fix is still one entry', async ({ stage }) => {
  const { a, b, world } = stage;
  const retry = async (device, fixes) => {
    const [item] = await stage.attention(device);
    await stage.save(device, retrying(world, device.screen, item, fixes));
    await stage.sync(device);
  };
  await stage.save(a, addingUnchecked(world.random.id(), stage.fields(2e12)));
  await stage.sync(a);
  await b.replaceStorage(await a.snapshot());
  await retry(a, { amountPaise: 200 });
  await retry(b, { amountPaise: 300 });
  await retry(b);
  expect(await stage.settle()).toBe(300);
});
