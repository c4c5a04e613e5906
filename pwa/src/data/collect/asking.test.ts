import { expect, test } from 'vitest';
import vectors from '../../../../sync/contract/asking.json';
import { askedPaiseOf } from '../../ledger/collect/round';
import { STANDING_ORDER } from '../../ledger/kinds/standing-order';
import { readCustomer } from '../customers/read-customers';
import { ASHA, BALU, customerRow, deviceWith, entryRow, TestDevice } from '../testing/device';
import { readAsking, readRound } from './read-debts';

const TERMS = { customerId: ASHA, name: 'Milk', quantityMilli: 1000, ratePaise: 6000, startDate: '2026-01-01' };
const ORDER = { ...STANDING_ORDER.defaults, ...TERMS, createdAt: '2026-01-01T05:00:00.000Z', createdBy: 'Owner' };

/** Its entries were each typed on their date. */
async function bookOf({ customer, orders, entries }) {
  const typed = ({ date }, at) => `${date}T05:00:${String(at).padStart(2, '0')}.000Z`;
  const device = await deviceWith(entries.map((entry, at) => entryRow(at, { ...entry, createdAt: typed(entry, at) })));
  const standingOrder = orders.map((order) => ({ ...ORDER, ...order }));
  await device.sync({ rows: { customer: [{ ...customerRow(ASHA, 'Asha'), ...customer }], standingOrder } });
  return device.book;
}

test.each(vectors)('the sum to ask for, as on the server: $name', async (vector) => {
  const book = await bookOf(vector);
  const customer = await book.read((tables) => readCustomer(tables, ASHA));
  const onPage = { ...customer, ...(await readAsking(book, ASHA, vector.today)) };
  const onRound = Object.values(await readRound(book, vector.today)).flat();
  expect(askedPaiseOf(onPage)).toBe(vector.askedPaise);
  expect(onRound.map(askedPaiseOf)).toEqual(customer.archived ? [] : [vector.askedPaise]);
});

test.each([
  ['A home on its last day, for everything', 'billed'],
  ['A tenant who has left, for everything', 'overdue'],
])('those who leave stay on the round: %s', async (name, group) => {
  const vector = vectors.find((one) => one.name === name);
  expect((await readRound(await bookOf(vector), vector.today))[group]).toMatchObject([{ id: ASHA }]);
});

const OWED = { customerId: ASHA, givenPaise: 900, receivedPaise: 0, entries: 9, lastPayment: '', lastActivity: '' };

test.each([
  ['no terms', {}, {}, {}],
  ['credit days', { creditDays: 30 }, {}, null],
  ['a standing order', {}, { standingOrder: [{ ...ORDER, id: BALU }] }, null],
  ['terms that have yet to arrive', {}, { balances: [{ ...OWED, hasTerms: true }] }, null],
  [
    'terms on an account merged into theirs',
    {},
    { balances: [OWED, { ...OWED, customerId: BALU, hasTerms: true }] },
    null,
  ],
])('during a first sync a reminder waits only if entries decide its sum: %s', async (_, terms, more, expected) => {
  const { balances = [OWED], standingOrder = [] } = more;
  const customer = [
    { ...customerRow(ASHA, 'Asha'), ...terms },
    { ...customerRow(BALU, 'Asha R'), mergedInto: ASHA },
  ];
  const device = new TestDevice();
  await device.sync({ rows: { customer, standingOrder }, filling: { done: 1, total: 9 }, balances });
  expect(await readAsking(device.book, ASHA, '2026-04-10')).toEqual(expected);
  await device.sync({ rows: { entry: [entryRow(1, { amountPaise: 900 })] } });
  expect(await readAsking(device.book, ASHA, '2026-04-10')).not.toBeNull();
});
