import { expect } from 'vitest';
import { mergeCustomers, unmergeCustomer } from '../../../pwa/src/data/customers/merge-customers';
import { retrying } from '../actions/attention';
import { addingCustomer, editingCustomer, editingProfile } from '../actions/customers';
import { adding, addingUnchecked, deleting, editing } from '../actions/entries';
import { test } from './scenario';

const customerOn = async (device) => (await device.screen.look()).customers[0];
const profileOn = async (device) => (await device.screen.look()).rows.profile[0];

async function useOwnChange(scenario, device) {
  const [card] = await scenario.attention(device);
  await scenario.save(device, retrying(scenario.world, device.screen, card));
}

test('an older phone number waits for the owner, other fields merge, and the log is in the order applied', async ({
  scenario,
}) => {
  const { a, b } = scenario;
  await scenario.save(b, editingCustomer(await customerOn(b), { phone: '9000000001', category: 'Milk' }));
  await scenario.save(a, editingCustomer(await customerOn(a), { phone: '9000000002', address: 'Lane 2' }));
  await scenario.sync(a, b);
  expect(await customerOn(b)).toMatchObject({ phone: '9000000002', category: 'Milk', address: 'Lane 2' });
  expect((await scenario.attention(b)).map(({ typed }) => typed)).toEqual([{ phone: '9000000001' }]);
  await useOwnChange(scenario, b);
  await scenario.settle();
  const { phone, history } = await customerOn(a);
  expect([phone, history.map(({ old }) => old)]).toEqual([
    '9000000001',
    [{ phone: '', address: '' }, { category: '' }, { phone: '9000000002' }],
  ]);
});

test.for(['an outbox', 'a recovery'])(
  'an old UPI ID that comes by %s leaves the new one',
  async (way, { scenario }) => {
    const { a, b, world } = scenario;
    const rewind = await world.dump();
    await scenario.save(b, editingProfile(await profileOn(b), { upiId: 'old@bank' }));
    if (way === 'a recovery') await scenario.sync(b).then(rewind);
    await scenario.save(a, editingProfile(await profileOn(a), { upiId: 'new@bank' }));
    await scenario.sync(a, b);
    await scenario.settle();
    expect(await scenario.attention(b)).toMatchObject([
      { typed: { upiId: 'old@bank' }, current: { upiId: 'new@bank' } },
    ]);
  },
);

test.for([
  ['edit', 11_100, { code: 'edit_conflict', action: 'delete', seen: { amountPaise: 10_100 } }],
  ['deletion', 0, { code: 'entry_deleted', action: 'edit', typed: { amountPaise: 11_100 } }],
])(
  'of an edit and a deletion, the %s that arrives first stands and the other is asked',
  async ([first, due, card], { scenario }) => {
    const { a, b } = scenario;
    const entry = await scenario.give(a, 10_100);
    await scenario.sync(a, b);
    await scenario.save(a, editing(entry, { amountPaise: 11_100 }));
    await scenario.save(b, deleting(entry));
    const [early, late] = first === 'edit' ? [a, b] : [b, a];
    await scenario.sync(early, late);
    expect([await scenario.due(late), await scenario.attention(late)]).toMatchObject([due, [card]]);
    await useOwnChange(scenario, late);
    expect(await scenario.settle()).toBe(11_100 - due);
  },
);

test('a slip that was undone offline asks nothing when another device changed the note', async ({ scenario }) => {
  const { a, b } = scenario;
  const entry = await scenario.give(a, 7100);
  await scenario.sync(a, b);
  await scenario.save(
    b,
    editing(await scenario.save(b, editing(entry, { amountPaise: 710_000 })), { amountPaise: 7100 }),
  );
  await scenario.save(a, editing(entry, { note: 'Sugar' }));
  await scenario.sync(a, b);
  expect([await scenario.settle(), scenario.entry(entry).note, await scenario.attention(b)]).toEqual([
    7100,
    'Sugar',
    [],
  ]);
});

test('two devices merge a pair in opposite directions, and a late entry lands on the one account', async ({
  scenario,
}) => {
  const { a, b, world, customerId } = scenario;
  const twinId = world.random.id();
  await scenario.save(a, addingCustomer(twinId, 'Asha Example'));
  await scenario.save(a, adding(world.random.id(), { ...scenario.fields(30), customerId: twinId }));
  await scenario.sync(a, b);
  await scenario.save(a, { write: (tx) => mergeCustomers(tx, customerId, twinId) });
  await scenario.save(b, { write: (tx) => mergeCustomers(tx, twinId, customerId) });
  await scenario.give(b, 5);
  await scenario.settle();
  const [survivorId, mergedId] = [customerId, twinId].sort();
  expect([...a.screen.balances.keys()]).toEqual([survivorId, '*']);
  expect(a.screen.balances.get(survivorId).givenPaise).toBe(35);
  await scenario.save(a, { write: (tx) => unmergeCustomer(tx, mergedId), most: 2 });
  expect(await scenario.settle()).toBe(5);
});

test('of two edits of an entry the first stands, and the second needs attention', async ({ scenario }) => {
  const { a, b } = scenario;
  const entry = await scenario.give(a, 100);
  await scenario.sync(a, b);
  await scenario.save(a, editing(entry, { amountPaise: 70 }));
  await scenario.save(b, editing(entry, { amountPaise: 90 }));
  await scenario.sync(a, b);
  expect(await scenario.settle()).toBe(70);
  expect(await scenario.attention(b)).toMatchObject([{ code: 'edit_conflict', typed: { amountPaise: 90 } }]);
});

test('a refused entry that a phone and its clone each fix is still one entry', async ({ scenario }) => {
  const { a, b, world } = scenario;
  const retry = async (device, fixes) => {
    const [item] = await scenario.attention(device);
    await scenario.save(device, retrying(world, device.screen, item, fixes));
    await scenario.sync(device);
  };
  await scenario.save(a, addingUnchecked(world.random.id(), scenario.fields(2e12)));
  await scenario.sync(a);
  await b.replaceStorage(await a.snapshot());
  await retry(a, { amountPaise: 200 });
  await retry(b, { amountPaise: 300 });
  await retry(b);
  expect(await scenario.settle()).toBe(300);
});
