import { expect, test } from 'vitest';
import { Checksum } from '../../ledger/kinds/checksum';
import { save } from '../store/queue';
import { readLedger } from '../entries/read-ledger';
import { CUSTOMERS, entryRow, idNumbered, TestDevice } from '../testing/device';
import { addEntry } from '../entries/write-entries';

const filling = { done: 1, total: 9 };
const FIRST_PAGE = { rows: { customer: CUSTOMERS }, filling };
const pageOf = (amountPaise) => ({ rows: { entry: [entryRow(1, { amountPaise })] }, filling });
const amounts = async ({ book }) => (await readLedger(book, {}, 99)).entries.map(({ amountPaise }) => amountPaise);

/** Runs `happen` once, straight after the device has stored its next reply. */
function afterStoring({ client }, happen) {
  const { store } = client.ports;
  const { transaction } = store;
  store.transaction = async (mode, work) => {
    const result = await transaction(mode, work);
    if (mode !== 'write') return result;
    store.transaction = transaction;
    await happen();
    return result;
  };
}

test('the next page is asked for before this one is stored, and only once', async () => {
  const device = new TestDevice();
  let askedMeanwhile = 0;
  afterStoring(device, () => (askedMeanwhile = device.requests.length));
  const outcome = await device.sync(FIRST_PAGE, pageOf(100), {}, { checksums: {} });
  expect([outcome.result, askedMeanwhile, await amounts(device)]).toEqual(['synced', 2, [100]]);
  expect(device.requests.map(({ pageSize, checksums }) => [pageSize, checksums])).toEqual([
    [2500, 2],
    [10_000, undefined],
    [20_000, undefined],
    [2500, 2],
  ]);
});

test('a page read ahead is dropped once another tab has stored a reply, even one that left the same cursor', async () => {
  const device = new TestDevice();
  afterStoring(device, () => new TestDevice(device).sync(pageOf(200)));
  await device.sync(FIRST_PAGE, pageOf(100));
  expect(await amounts(device)).toEqual([200]);
});

test('a save during a first sync goes in the very next request', async () => {
  const device = new TestDevice();
  afterStoring(device, () =>
    save(device.book, (tx) => addEntry(tx, idNumbered(150), entryRow(50, { amountPaise: 5 }))),
  );
  await device.sync(FIRST_PAGE, pageOf(100), { filling });
  expect(device.requests.slice(0, 3).map(({ mutations }) => mutations.length)).toEqual([0, 0, 1]);
  expect(await amounts(device)).toEqual([5]);
});

test('a rewind that a page read ahead meets starts a recovery', async () => {
  const device = new TestDevice();
  await device.sync(FIRST_PAGE, { rewound: true });
  expect(device.requests.at(-1).offer.customer).toHaveLength(CUSTOMERS.length);
});

test.each([
  ['agree', [], 1, 3],
  ['agree only once the rows that come with them are stored', [entryRow(2)], 2, 3],
  ['differ', [], 2, 4],
])('the check after a first sync goes by checksums that %s', async (_, late, count, requests) => {
  const device = new TestDevice();
  const entry = String(new Checksum('entry').add([entryRow(1), entryRow(2)].slice(0, count)));
  await device.sync(
    FIRST_PAGE,
    { rows: { entry: [entryRow(1)] } },
    { rows: late.length ? { entry: late } : {}, checksums: { entry } },
  );
  expect(device.requests.map(({ cursor }) => cursor === null)).toEqual([true, false, false, true].slice(0, requests));
});

test('a reply whose columns are not whole stores nothing', async () => {
  const device = new TestDevice();
  const columns = { entry: { count: 3, fields: { date: { values: ['2026-04-01', '2026-04-02'] } } } };
  expect(await device.sync({ ...FIRST_PAGE, columns })).toMatchObject({ failure: { kind: 'bad_reply' } });
  expect(await device.book.db.customers.count()).toBe(0);
});
