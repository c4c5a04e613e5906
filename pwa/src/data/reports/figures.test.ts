import { expect, test } from 'vitest';
import { listApart, listForAccount, sidePaise } from '../../ledger/entries/figures';
import { readChoices } from '../../ledger/reports/choices';
import { saveReport } from './saved-reports';
import { makeReport } from './make-report';
import { save } from '../store/queue';
import { readCustomer, readCustomers } from '../customers/read-customers';
import { readKhata } from '../entries/read-entries';
import { readLedgerFigures, readShopFigures } from './read-figures';
import { readLedger } from '../entries/read-ledger';
import { readDayBook } from './read-reports';
import { ASHA, BALU, CHARAN, customerRow, deviceWith, entryRow, idNumbered } from '../testing/device';

const DAY = '2026-04-01';
const MILL = { ...customerRow(CHARAN, 'Mill'), kind: 'supplier' };

const report = async (book, name) =>
  (await makeReport(book, { name, choices: readChoices('period=dates'), today: DAY, categoryName: String }))[0];
const totalOf = ({ columns, total }) => Object.fromEntries(columns.map((name, at) => [name, total[at].value]));
const cashOf = ({ tables }) => Object.fromEntries(tables[0].rows.map(({ key, cells }) => [key, cells[0].value]));

async function deviceOf(entries, customer = [MILL]) {
  const device = await deviceWith(entries.map((fields, at) => entryRow(at, fields)));
  await device.sync({ rows: { customer } });
  return device;
}

const A_DAY = [
  { customerId: CHARAN, type: 'income', amountPaise: 2_180_000 },
  { customerId: CHARAN, type: 'expense', mode: 'upi', amountPaise: 500_000 },
  { amountPaise: 53_000 },
  { type: 'income', mode: 'cash', amountPaise: 30_000 },
  { type: 'income', category: 'Discount', amountPaise: 3000 },
  { customerId: BALU, category: 'Opening balance', amountPaise: 2_500_000 },
];

test('total received is money that came in, and goods in, discounts and opening balances stand apart', async () => {
  const { book } = await deviceOf(A_DAY);
  const { figures, customers } = await book.read(readShopFigures);
  expect(customers).toBe(2);
  expect([sidePaise(figures, 'received'), sidePaise(figures, 'given')]).toEqual([30_000, 553_000]);
  expect(listApart(figures)).toEqual([
    { meaning: 'openingToCollect', paise: 2_500_000 },
    { meaning: 'purchase', paise: 2_180_000 },
    { meaning: 'discount', paise: 3000 },
  ]);
  expect(await readLedgerFigures(book, { from: DAY, to: DAY })).toEqual(figures);
});

test('an opening balance is no sale and no credit of its day, and the day book names a discount', async () => {
  const { book } = await deviceOf(A_DAY);
  expect((await report(book, 'customers')).rows.map(({ key }) => key)).toEqual([ASHA]);
  expect(totalOf(await report(book, 'credit'))).toEqual({
    given: 53_000,
    collected: 30_000,
    discount: 3000,
    change: 20_000,
  });
  expect(totalOf((await readDayBook(book, DAY)).tables[2])).toEqual({
    ...{ moneyIn: 30_000, moneyOut: 500_000, givenOnCredit: 53_000 },
    ...{ openingToCollect: 2_500_000, purchase: 2_180_000, discount: 3000 },
  });
});

test("a customer's refund is not among what they were given", () => {
  const byMeaning = { sale: 1180, payment: 1100, return: 1180, refund: 1100 };
  expect(listForAccount({ byMeaning }, 'customer').map(({ name, paise }) => `${name} ${paise}`)).toEqual([
    'given 1180',
    'received 1100',
    'return 1180',
    'refund 1100',
  ]);
});

test('the figures follow a customer who becomes a supplier', async () => {
  const device = await deviceOf(A_DAY.slice(0, 2), []);
  const byMeaning = async () => (await device.book.read(readShopFigures)).figures.byMeaning;
  expect(await byMeaning()).toEqual({ return: 2_180_000, loan: 500_000 });
  await device.sync({ rows: { customer: [MILL] } });
  expect(await byMeaning()).toEqual({ purchase: 2_180_000, supplierPayment: 500_000 });
});

test('no cash in hand is claimed before a first count', async () => {
  const { book } = await deviceOf([...A_DAY, { type: 'income', mode: 'cash', amountPaise: 900, date: '2026-03-01' }]);
  const close = (number, date, countedPaise) =>
    save(book, (tx) => saveReport(tx, idNumbered(number), { purpose: 'dayClose', date, countedPaise }));
  expect(cashOf(await readDayBook(book, DAY))).toEqual({ in: 30_000, out: 0 });
  await close(10, DAY, 41_000);
  expect(cashOf(await readDayBook(book, DAY))).toEqual({ in: 30_000, out: 0, counted: 41_000 });
  await close(11, '2026-03-31', 10_000);
  expect(cashOf(await readDayBook(book, DAY))).toMatchObject({ opening: 10_000, closing: 40_000, difference: 1000 });
});

test("a merged customer's entries are in the survivor's account, those that come later too", async () => {
  const entries = [{ amountPaise: 500 }, { customerId: BALU, amountPaise: 70, date: '2026-04-02' }];
  const device = await deviceOf(entries, [{ ...customerRow(BALU, 'Balu'), mergedInto: ASHA }]);
  const { book } = device;
  await device.sync({
    rows: { entry: [entryRow(7, { customerId: BALU, type: 'income', amountPaise: 4, date: '2026-04-03' })] },
  });
  const dues = async () =>
    (await book.read(readCustomers)).map(({ balance }) => balance.givenPaise - balance.receivedPaise);

  expect(await dues()).toEqual([566, 0]);
  expect(await book.read((tables) => readCustomer(tables, BALU))).toMatchObject({ id: ASHA, balance: { entries: 3 } });
  const khata = await book.read((tables) => readKhata(tables, ASHA, { limit: 9 }));
  expect(khata.entries.map(({ dueAfterPaise }) => dueAfterPaise)).toEqual([566, 570, 500]);
  expect((await readLedger(book, {}, 9)).entries.map(({ customerName }) => customerName)).toEqual([
    'Asha',
    'Asha',
    'Asha',
  ]);
  expect((await report(book, 'customers')).rows).toMatchObject([{ key: ASHA, cells: [{ value: 570 }, { value: 0 }] }]);

  await device.sync({ rows: { customer: [customerRow(BALU, 'Balu')] } });
  expect(await dues()).toEqual([500, 66, 0]);
});

test('two customers who were each merged into the other are one account', async () => {
  const circle = [
    { ...customerRow(ASHA, 'Asha'), mergedInto: BALU },
    { ...customerRow(BALU, 'Balu'), mergedInto: ASHA },
  ];
  const { book } = await deviceOf([{ amountPaise: 500 }, { customerId: BALU, amountPaise: 70 }], circle);
  expect(await book.read(readCustomers)).toMatchObject([{ id: ASHA, balance: { givenPaise: 570 } }, { id: CHARAN }]);
});
