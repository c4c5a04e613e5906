import { expect, test } from 'vitest';
import { duePaise } from '../../ledger/balance';
import { detailsToKeep } from '../../ledger/merged-details';
import { joinAccounts, separateAccounts } from './join-accounts';
import { save } from './queue';
import { readCustomer, readCustomers } from './read-customers';
import { readCustomerLog } from './read-logs';
import { ASHA, BALU, customerRow, deviceWith, entryRow } from './test-device';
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
  await run((pen) => editCustomer(pen, ASHA, { phone: '9000000004', email: 'asha@example.com' }));
  await run((pen) =>
    editCustomer(pen, BALU, {
      phone: '9000000005',
      email: 'b@example.com',
      address: 'Mill Road',
      category: 'Regular',
      smsAlerts: true,
    }),
  );
  await run((pen) => joinAccounts(pen, BALU, ASHA));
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

  await run((pen) => editCustomer(pen, ASHA, { category: 'Wholesale' }));
  await run((pen) => separateAccounts(pen, BALU));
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
  await run((pen) => separateAccounts(pen, BALU));
  expect(await told()).toEqual(['', ASHA, 500]);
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
