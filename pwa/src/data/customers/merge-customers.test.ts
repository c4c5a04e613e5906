import { expect, test } from 'vitest';
import { duePaise } from '../../ledger/entries/balance';
import { detailsToKeep } from '../../ledger/customers/merged-details';
import { replay } from '../../ledger/kinds/mutations';
import { retryAttention } from '../attention/answers';
import { readAttention } from '../attention/attention';
import { joinAccounts, separateAccounts } from './merge-customers';
import { save } from '../store/queue';
import { readCustomer, readCustomers } from './read-customers';
import { readCustomerLog } from '../logs/read-logs';
import { ASHA, BALU, customerRow, deviceWith, entryRow } from '../testing/device';
import { editCustomer } from './write-customers';

async function twoOfAsha() {
  const device = await deviceWith([
    entryRow(1, { amountPaise: 500 }),
    entryRow(2, { customerId: BALU, amountPaise: 40 }),
  ]);
  const run = (work) => {
    device.now += 1000;
    return save(device.book, work);
  };
  await run((tx) => editCustomer(tx, ASHA, { phone: '9000000004', email: 'asha@example.com' }));
  await run((tx) =>
    editCustomer(tx, BALU, {
      phone: '9000000005',
      email: 'b@example.com',
      address: 'Mill Road',
      category: 'Regular',
      smsAlerts: true,
    }),
  );
  await run((tx) => joinAccounts(tx, BALU, ASHA));
  const read = (reader, id?) => device.book.read((tables) => reader(tables, id));
  return { run, read };
}

test('a survivor gains what only the other had, and gives back on separating what nobody has changed since', async () => {
  const { run, read } = await twoOfAsha();
  const asha = await read(readCustomer, ASHA);
  expect(asha).toMatchObject({
    phone: '9000000004 / 9000000005',
    email: 'asha@example.com',
    address: 'Mill Road',
    smsAlerts: false,
  });
  expect(duePaise(asha.balance)).toBe(540);

  await run((tx) => editCustomer(tx, ASHA, { category: 'Wholesale' }));
  await run((tx) => separateAccounts(tx, BALU));
  const after = (await read(readCustomers)).slice(0, 2);
  expect(after).toMatchObject([
    { phone: '9000000004', address: '', category: 'Wholesale' },
    { phone: '9000000005', address: 'Mill Road', smsAlerts: true },
  ]);
  expect(after.map(({ balance }) => duePaise(balance))).toEqual([500, 40]);
});

test("a survivor's log has the other's entries while they are merged, and the merge for good", async () => {
  const { run, read } = await twoOfAsha();
  const told = async () =>
    (await read(readCustomerLog, ASHA)).flatMap(
      ({ entry, changes }) => entry?.amountPaise ?? changes.find(({ field }) => field === 'mergedInto')?.after ?? [],
    );
  expect(await told()).toEqual([ASHA, 40, 500]);
  await run((tx) => separateAccounts(tx, BALU));
  expect(await told()).toEqual(['', ASHA, 500]);
});

/** Two devices do their work offline, and then the server takes the first's before the second's. Gives the second. */
async function crossing(...works) {
  const rows = new Map([
    [ASHA, { ...customerRow(ASHA, 'Asha'), phone: '9000000004' }],
    [BALU, { ...customerRow(BALU, 'Balu'), phone: '9000000005', address: 'Mill Road' }],
  ]);
  const start = { rows: { customer: [...rows.values()] } };
  let device;
  for (const [index, work] of works.entries()) {
    device = await deviceWith([]);
    device.now += index * 1000;
    device.book.environment.newId = () => crypto.randomUUID();
    await device.sync(start);
    await save(device.book, work);
    await device.sync(({ mutations }) => {
      for (const each of mutations) rows.set(each.args.id, replay(rows.get(each.args.id), each, ''));
      return {
        rows: { customer: [...rows.values()] },
        receipts: mutations.map(({ id }) => ({ id, outcome: 'applied' })),
      };
    });
  }
  const details = async () => (await device.book.read(readCustomers)).map(({ phone, address }) => [phone, address]);
  return { run: (work) => save(device.book, work), cards: () => device.book.read(readAttention), details };
}

const merge = (tx) => joinAccounts(tx, BALU, ASHA);
const separate = (tx) => separateAccounts(tx, BALU);
const moveHouse = (tx) => editCustomer(tx, BALU, { phone: '9000000006', address: 'Station Road' });

test.for([
  ['the merge', merge, moveHouse],
  ['the edit', moveHouse, merge],
])('details that cross a merge are offered for the survivor when %s arrives first', async ([, first, second]) => {
  const { run, cards, details } = await crossing(first, second);
  const [card] = await cards();
  expect([card.rowId, card.from.name]).toEqual([ASHA, 'Balu']);
  await run((tx) => retryAttention(tx, card.id));
  expect((await details())[0]).toEqual(['9000000004 / 9000000006', 'Station Road']);
  await run(separate);
  expect((await details()).slice(0, 2)).toEqual([
    ['9000000004', ''],
    ['9000000006', 'Station Road'],
  ]);
});

test('a detail that the survivor gained only after the merge is given back too', async () => {
  const { run, cards, details } = await crossing(merge, (tx) => editCustomer(tx, BALU, { email: 'b@example.com' }));
  await run(async (tx) => retryAttention(tx, (await readAttention(tx.tables))[0].id));
  expect((await run((tx) => readCustomer(tx.tables, ASHA))).email).toBe('b@example.com');
  await run(separate);
  expect((await run((tx) => readCustomer(tx.tables, ASHA))).email).toBe('');
  expect([(await details())[0], await cards()]).toEqual([['9000000004', ''], []]);
});

test('nothing is offered for details that the merge knew of, or once the two are separated', async () => {
  const inTurn = await crossing((tx) => moveHouse(tx).then(() => merge(tx)));
  const crossed = await crossing(merge, moveHouse);
  await crossed.run(separate);
  expect([await inTurn.cards(), await crossed.cards()]).toEqual([[], []]);
});

test('two who were merged in opposite directions each get their own details back', async () => {
  const { run, cards, details } = await crossing(merge, (tx) => joinAccounts(tx, ASHA, BALU));
  expect(await cards()).toEqual([]);
  await run(separate);
  expect((await details()).slice(0, 2)).toEqual([
    ['9000000004', ''],
    ['9000000005', 'Mill Road'],
  ]);
});

test.each([
  [{ phone: '+91 90000 00004' }, { phone: '9000000004' }, {}],
  [{ phone: '9000000004 / 9000000005' }, { phone: '9000000006' }, {}],
  [{ creditLimitPaise: 100 }, { creditLimitPaise: 500, language: 'pa' }, { language: 'pa' }],
])('%j takes from %j only %j', (survivor, other, kept) => {
  expect(detailsToKeep({ ...customerRow(ASHA, 'A'), ...survivor }, { ...customerRow(BALU, 'B'), ...other })).toEqual(
    kept,
  );
});
