import { expect, test } from 'vitest';
import { readBills } from '../bills/read-bills';
import { readRound } from '../collect/read-debts';
import { readCustomer } from '../customers/read-customers';
import { editCustomer } from '../customers/write-customers';
import { isDeliveredDay, readFolded, readLatestCustomerIds } from '../entries/read-folded';
import { addEntry } from '../entries/write-entries';
import { save } from '../store/queue';
import { ASHA, BALU, CUSTOMERS, deviceWith, idNumbered, TestDevice } from '../testing/device';
import { readDay, readUnmarkedDays } from './read-day';
import { readOrders } from './read-orders';
import { addHome, addOrders, restartOrder, reviseOrder } from './set-up';
import { markStops } from './write-marks';
import { setTerms, undoTerms } from './write-orders';

const TODAY = '2026-04-10';
const MILK = { name: 'Milk', unit: 'l', quantityMilli: 1000, ratePaise: 6000, startDate: '2026-04-01' };

async function dairy(fields = {}, customerIds = [ASHA]) {
  const { book } = await deviceWith([], { role: 'owner' });
  const run = (command, ...args) => save(book, (tx) => command(tx, ...args));
  const added = customerIds.map((customerId, at) => ({
    id: idNumbered(50 + at),
    fields: { ...MILK, customerId, ...fields },
  }));
  await run(addOrders, added);
  const unmarked = async () =>
    (await book.read((tables) => readUnmarkedDays(tables, '2026-03-01', TODAY))).map(({ date }) => date);
  const stopsOn = async (date) => (await book.read((tables) => readDay(tables, date))).stops;
  const deliver = async (date) =>
    run(
      markStops,
      (await stopsOn(date)).map((stop) => ({ stop })),
    );
  for (const date of await unmarked()) if (date < TODAY) await deliver(date);
  const order = async () => (await book.read(readOrders))[0];
  const revise = async (fields, terms = {}, termsFrom = TODAY) =>
    run(reviseOrder, await order(), { fields, terms, termsFrom, today: TODAY });
  return { book, run, order, revise, unmarked, stopsOn };
}

test('new days of the week offer none of the past', async () => {
  const { revise, unmarked } = await dairy({ weekdays: '123456' });
  await revise({ weekdays: '1234567' });
  expect(await unmarked()).toEqual([TODAY]);
});

test('nor does moving every other day along by one', async () => {
  const { revise, unmarked } = await dairy({ repeat: 'alternate' });
  await revise({ startDate: '2026-04-02' });
  expect(await unmarked()).toEqual([TODAY]);
});

test('an earlier first day offers the days that it adds', async () => {
  const { revise, unmarked } = await dairy();
  await revise({ startDate: '2026-03-30' });
  expect(await unmarked()).toEqual(['2026-03-30', '2026-03-31', TODAY]);
});

test('a fixed charge that moves to a later day is not offered twice in its month', async () => {
  const { revise, unmarked, stopsOn } = await dairy({ repeat: 'monthly', dayOfMonth: 1 });
  await revise({ dayOfMonth: 10 });
  expect(await unmarked()).toEqual([]);
  expect(await stopsOn('2026-05-10')).toMatchObject([{ isDue: true, mark: null }]);
});

test('nor is it moved on a phone that may not have its charge yet', async () => {
  const { home: _, changes: __, ...rent } = await (await dairy({ repeat: 'monthly', dayOfMonth: 1 })).order();
  const phone = new TestDevice();
  await phone.book.claim({ name: 'Owner', role: 'owner', plan: 'free' });
  await phone.sync({ rows: { customer: CUSTOMERS, standingOrder: [rent] }, atHead: false });
  const [opened] = await phone.book.read(readOrders);
  const revision = { fields: { dayOfMonth: 10 }, terms: {}, termsFrom: TODAY, today: TODAY };
  const moving = save(phone.book, (tx) => reviseOrder(tx, opened, revision));
  await expect(moving).rejects.toMatchObject({ code: 'still_downloading' });
  expect(await phone.book.read(readOrders)).toMatchObject([{ dayOfMonth: 1 }]);
});

test('an order that starts again offers none of the days since it ended', async () => {
  const { run, order, unmarked } = await dairy({ endDate: '2026-04-03' });
  await run(restartOrder, await order(), TODAY);
  expect(await unmarked()).toEqual([TODAY]);
});

test('a rate from a past date leaves the marked days as they were', async () => {
  const { revise, stopsOn } = await dairy();
  await revise({}, { ratePaise: 6500 }, '2026-04-05');
  expect(await stopsOn('2026-04-06')).toMatchObject([{ mark: { amountPaise: 6000 } }]);
  expect(await stopsOn(TODAY)).toMatchObject([{ usual: { ratePaise: 6500, quantityMilli: 1000 } }]);
});

test('the Undo of a new rate brings back the rate before, also one from the same date', async () => {
  const { book, run, stopsOn } = await dairy({}, [ASHA, BALU]);
  const reprice = async (count, ratePaise) =>
    run(setTerms, (await book.read(readOrders)).slice(0, count), TODAY, { ratePaise });
  const rates = async () => (await stopsOn(TODAY)).map(({ usual }) => usual.ratePaise);
  await reprice(1, 6200);
  const change = await reprice(2, 7000);
  expect(await rates()).toEqual([7000, 7000]);
  await run(undoTerms, change);
  expect(await rates()).toEqual([6200, 6000]);
});

test.for([
  ['on its day', 0, 0, '2026-04-05', 'others', undefined],
  ['once its day has passed', 0, 0, '2026-04-06', 'overdue', 300_000],
  ['when it is partly paid', 0, 100_000, TODAY, 'overdue', 200_000],
  ['when it is paid, and older milk is not', 0, 300_000, TODAY, 'others', undefined],
  ['within its credit days', 7, 0, '2026-04-08', 'others', 0],
  ['after its credit days', 3, 0, '2026-04-09', 'overdue', 306_000],
])('rent on the round, %s', async ([, creditDays, paidPaise, today, group, overduePaise]) => {
  const { book, run, order } = await dairy({ name: 'Rent', repeat: 'monthly', dayOfMonth: 5, ratePaise: 300_000 });
  if (creditDays) await run(editCustomer, (await order()).home, { creditDays });
  const entry = { customerId: ASHA, category: 'General' };
  await run(addEntry, idNumbered(90), { ...entry, type: 'expense', amountPaise: 6000, date: '2026-04-02' });
  if (paidPaise) await run(addEntry, idNumbered(91), { ...entry, type: 'income', amountPaise: paidPaise, date: TODAY });
  const home = (await readRound(book, today))[group].find(({ id }) => id === ASHA);
  expect([home?.id, home?.maturity?.overduePaise]).toEqual([ASHA, overduePaise]);
});

test('a new home that is saved twice is one customer with one order and its old dues, at the end of the route', async () => {
  const { book, run } = await dairy();
  const home = [
    { id: idNumbered(70), fields: { name: 'A-1 Rao' }, opening: { type: 'expense', amountPaise: 450_00 } },
    { id: idNumbered(71), fields: MILK },
  ];
  await run(addHome, ...home);
  await run(addHome, ...home);
  expect((await book.read(readOrders)).map(({ home }) => home.name)).toEqual(['Asha', 'A-1 Rao']);
  const { balance } = await book.read((tables) => readCustomer(tables, idNumbered(70)));
  expect(balance).toMatchObject({ givenPaise: 450_00, receivedPaise: 0 });
});

test("the ledger has one line for a day's deliveries, at any length, and a filter finds each", async () => {
  const { book, run } = await dairy({ startDate: '2026-04-07' }, [ASHA, BALU]);
  // Alike in all but its order, and typed later.
  const bought = {
    customerId: ASHA,
    type: 'expense',
    mode: 'credit',
    category: 'General',
    note: 'Milk',
    amountPaise: 6000,
  };
  for (const [at, date] of ['2026-04-08', '2026-04-02'].entries())
    await run(addEntry, idNumbered(80 + at), { ...bought, date });
  const all = ['09: 2 for 12000', '08: Asha', '08: 2 for 12000', '07: 2 for 12000', '02: Asha'];
  const said = (line) =>
    `${line.date.slice(8)}: ${isDeliveredDay(line) ? `${line.deliveries} for ${line.amountPaise}` : line.customerName}`;
  for (let limit = 1; limit <= 6; limit++) {
    const { entries, hasMore } = await readFolded(book, {}, limit);
    expect([entries.map(said), hasMore]).toEqual([all.slice(0, limit), limit < all.length]);
  }
  expect((await readFolded(book, { filter: { label: () => true } }, 99)).entries).toHaveLength(8);
});

test('a payment makes a home one of the latest customers, and a delivery does not', async () => {
  const { book, run } = await dairy({}, [ASHA, BALU]);
  expect(await readLatestCustomerIds(book, '2026-03-10', 4)).toEqual([]);
  const payment = { customerId: BALU, type: 'income', amountPaise: 500, category: 'General', date: '2026-04-02' };
  await run(addEntry, idNumbered(90), payment);
  expect(await readLatestCustomerIds(book, '2026-03-10', 4)).toEqual([BALU]);
});

test('a home that was away all month is still among the homes to bill for its old dues', async () => {
  const { book, run } = await dairy();
  const sale = { customerId: BALU, type: 'expense', amountPaise: 500, category: 'General', date: TODAY };
  await run(addEntry, idNumbered(90), sale);
  const { bills } = await book.read((tables) => readBills(tables, '2026-05'));
  expect(bills).toMatchObject([
    { id: ASHA, isHome: true, chargedPaise: 0, toPayPaise: 9 * 6000 },
    { id: BALU, isHome: false },
  ]);
});
