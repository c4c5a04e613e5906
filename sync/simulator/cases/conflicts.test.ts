import { expect } from 'vitest';
import { mergeCustomers, unmergeCustomer } from '../../../pwa/src/data/customers/merge-customers';
import { retrying } from '../actions/attention';
import { addingCustomer, editingCustomer, editingProfile } from '../actions/customers';
import { adding, addingUnchecked, deleting, editing } from '../actions/entries';
import { test } from './stage';

const customerOn = async (device) => (await device.screen.look()).customers[0];
const profileOn = async (device) => (await device.screen.look()).rows.profile[0];

async function useOwnChange(stage, device) {
  const [card] = await stage.attention(device);
  await stage.save(device, retrying(stage.world, device.screen, card));
}

test('an older phone number waits for the owner, other fields merge, and the log is in the order applied', async ({
  stage,
}) => {
  const { a, b } = stage;
  await stage.save(b, editingCustomer(await customerOn(b), { phone: '9000000001', category: 'Milk' }));
  await stage.save(a, editingCustomer(await customerOn(a), { phone: '9000000002', address: 'Lane 2' }));
  await stage.sync(a, b);
  expect(await customerOn(b)).toMatchObject({ phone: '9000000002', category: 'Milk', address: 'Lane 2' });
  expect((await stage.attention(b)).map(({ typed }) => typed)).toEqual([{ phone: '9000000001' }]);
  await useOwnChange(stage, b);
  await stage.settle();
  const { phone, history } = await customerOn(a);
  expect([phone, history.map(({ old }) => old)]).toEqual([
    '9000000001',
    [{ phone: '', address: '' }, { category: '' }, { phone: '9000000002' }],
  ]);
});

test.for(['an outbox', 'a recovery'])('an old UPI ID that comes by %s leaves the new one', async (way, { stage }) => {
  const { a, b, world } = stage;
  const rewind = await world.dump();
  await stage.save(b, editingProfile(await profileOn(b), { upiId: 'old@bank' }));
  if (way === 'a recovery') await stage.sync(b).then(rewind);
  await stage.save(a, editingProfile(await profileOn(a), { upiId: 'new@bank' }));
  await stage.sync(a, b);
  await stage.settle();
  expect(await stage.attention(b)).toMatchObject([{ typed: { upiId: 'old@bank' }, current: { upiId: 'new@bank' } }]);
});

test.for([
  ['edit', 11_100, { code: 'edit_conflict', action: 'delete', seen: { amountPaise: 10_100 } }],
  ['deletion', 0, { code: 'entry_deleted', action: 'edit', typed: { amountPaise: 11_100 } }],
])(
  'of an edit and a deletion, the %s that arrives first stands and the other is asked',
  async ([first, due, card], { stage }) => {
    const { a, b } = stage;
    const entry = await stage.give(a, 10_100);
    await stage.sync(a, b);
    await stage.save(a, editing(entry, { amountPaise: 11_100 }));
    await stage.save(b, deleting(entry));
    const [early, late] = first === 'edit' ? [a, b] : [b, a];
    await stage.sync(early, late);
    expect([await stage.due(late), await stage.attention(late)]).toMatchObject([due, [card]]);
    await useOwnChange(stage, late);
    expect(await stage.settle()).toBe(11_100 - due);
  },
);

test('a slip that was undone offline asks nothing when another device changed the note', async ({ stage }) => {
  const { a, b } = stage;
  const entry = await stage.give(a, 7100);
  await stage.sync(a, b);
  await stage.save(b, editing(await stage.save(b, editing(entry, { amountPaise: 710_000 })), { amountPaise: 7100 }));
  await stage.save(a, editing(entry, { note: 'Sugar' }));
  await stage.sync(a, b);
  expect([await stage.settle(), stage.entry(entry).note, await stage.attention(b)]).toEqual([7100, 'Sugar', []]);
});

test('two devices merge a pair in opposite directions, and a late entry lands on the one account', async ({
  stage,
}) => {
  const { a, b, world, customerId } = stage;
  const twinId = world.random.id();
  await stage.save(a, addingCustomer(twinId, 'Asha Example'));
  await stage.save(a, adding(world.random.id(), { ...stage.fields(30), customerId: twinId }));
  await stage.sync(a, b);
  await stage.save(a, { write: (tx) => mergeCustomers(tx, customerId, twinId) });
  await stage.save(b, { write: (tx) => mergeCustomers(tx, twinId, customerId) });
  await stage.give(b, 5);
  await stage.settle();
  const [survivorId, mergedId] = [customerId, twinId].sort();
  expect([...a.screen.balances.keys()]).toEqual([survivorId, '*']);
  expect(a.screen.balances.get(survivorId).givenPaise).toBe(35);
  await stage.save(a, { write: (tx) => unmergeCustomer(tx, mergedId), most: 2 });
  expect(await stage.settle()).toBe(5);
});

test('of two edits of an entry the first stands, and the second needs attention', async ({ stage }) => {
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
