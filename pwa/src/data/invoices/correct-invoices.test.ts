import { expect, test } from 'vitest';
import { duePaise, effectPaise } from '../../ledger/entries/balance';
import { listApart, sidePaise } from '../../ledger/entries/figures';
import { worthPaise } from '../../ledger/invoices/invoice';
import { ifWorth } from '../../ledger/invoices/settlement';
import { readChoices } from '../../ledger/reports/choices';
import { saleOf } from '../../ledger/testing/sale';
import { cancelInvoice, correctInvoice, payInvoice, refundInvoice } from './correct-invoices';
import { makeReport } from '../reports/make-report';
import { save } from '../store/queue';
import { readCustomer } from '../customers/read-customers';
import { readShopFigures } from '../reports/read-figures';
import { readInvoice, readInvoiceList } from './read-invoice-list';
import { readLedger } from '../entries/read-ledger';
import { readDayBook } from '../reports/read-reports';
import { settleUp } from '../collect/collecting';
import { ASHA, BALU, CUSTOMERS, deviceWith, entryRow, idNumbered } from '../testing/device';
import { addEntry } from '../entries/write-entries';
import { issueCreditNote, issueInvoice } from './write-invoices';

const [YESTERDAY, TODAY, TOMORROW] = ['2026-04-09', '2026-04-10', '2026-04-11'];
const cash = (amountPaise) => ({ amountPaise, mode: 'cash' });

async function counter(entries = []) {
  const device = await deviceWith(entries, { gstNumber: '', composition: false, state: '', address: '', phone: '' });
  let ids = 500;
  const id = () => idNumbered(ids++);
  const run = (command, ...args) => save(device.book, (tx) => command(tx, ...args));
  const sale = (paise, terms) => saleOf(ASHA, paise, { date: YESTERDAY, ...terms });
  return {
    ...{ device, run, id },
    sell: (paise, terms) => run(issueInvoice, id(), sale(paise, terms)),
    correct: (invoice, paise, more = {}, terms = {}) =>
      run(correctInvoice, invoice.id, {
        sale: sale(paise, { customerId: invoice.customerId, ...terms }),
        reason: 'A slip',
        ...more,
      }),
    credit: (invoice, extent, refundPaise) =>
      run(issueCreditNote, id(), invoice.id, { extent, reason: 'Damp', refundPaise, refundMode: 'cash' }),
    settle: (paidPaise, discountPaise) =>
      run(settleUp, {
        ids: { payment: id(), discount: id() },
        customerId: ASHA,
        mode: 'cash',
        paidPaise,
        discountPaise,
      }),
    owes: async (customerId = ASHA) =>
      duePaise((await device.book.read((tables) => readCustomer(tables, customerId))).balance),
    /** Each day's change in cash. */
    async drawer() {
      const days = {};
      for (const entry of (await readLedger(device.book, {}, Infinity)).entries) {
        if (entry.mode === 'cash') days[entry.date] = (days[entry.date] ?? 0) - effectPaise(entry);
      }
      return days;
    },
    /** An invoice's rows, which must add up, and agree with the list. */
    async rows({ id }) {
      const { invoice, notes, status, duePaise, settlement: s } = await readInvoice(device.book, id);
      const covered = s.paidPaise + s.discountPaise + s.adjustedPaise - s.refundedPaise - s.surplusPaise;
      expect(worthPaise(invoice, notes) - covered).toBe(duePaise);
      const listed = (await readInvoiceList(device.book, {}, 50)).entries;
      expect(listed.find((row) => row.id === id)).toMatchObject({ status, duePaise });
      return { ...s, status, duePaise };
    },
  };
}

test('a refund starts at what was overpaid, and is never more than was paid', async () => {
  const { sell, credit, rows, drawer, owes } = await counter();
  const invoice = await sell(1000, { paidPaise: 300 });
  const before = await rows(invoice);
  expect([0, 200, 500].map((worth) => ifWorth(before, worth).overpaidPaise)).toEqual([300, 100, 0]);
  await expect(credit(invoice, 'all', 301)).rejects.toMatchObject({ code: 'refund_too_large', field: 'refundPaise' });
  await credit(invoice, 'all', 300);
  expect(await rows(invoice)).toMatchObject({ status: 'credited', paidPaise: 300, refundedPaise: 300, duePaise: 0 });
  expect([await drawer(), await owes()]).toEqual([{ [YESTERDAY]: 300, [TODAY]: -300 }, 0]);
});

test('a bill that was settled up shows its discount, and a return takes the discount back', async () => {
  const { sell, settle, credit, rows, owes } = await counter();
  const invoice = await sell(530);
  await settle(300, 230);
  expect(await rows(invoice)).toMatchObject({ status: 'paid', paidPaise: 300, discountPaise: 230 });
  await credit(invoice, { amountPaise: 30 }, 0);
  expect([(await rows(invoice)).discountPaise, await owes()]).toEqual([200, 0]);
  await credit(invoice, 'all', 300);
  expect([(await rows(invoice)).discountPaise, await owes()]).toEqual([0, 0]);
});

test.for([ASHA, ''])("cancelling, and copying the next day, leave each day's cash as it was", async (customerId) => {
  const { run, sell, correct, drawer, rows, owes } = await counter();
  const invoice = await sell(131, { customerId, paidPaise: 131 });
  await run(cancelInvoice, invoice.id, 'A slip');
  expect([await drawer(), await owes()]).toEqual([{ [YESTERDAY]: 131 }, customerId ? -131 : 0]);
  expect(await rows(invoice)).toMatchObject({ status: 'cancelled', paidPaise: 131, surplusPaise: 131 });
  const copy = await correct(invoice, 131);
  expect([await drawer(), await owes()]).toEqual([{ [YESTERDAY]: 131 }, 0]);
  expect(await rows(copy)).toMatchObject({ status: 'paid', paidPaise: 131 });
  expect((await rows(invoice)).paidPaise).toBe(0);
});

test.for([
  [{}, { [YESTERDAY]: 100, [TODAY]: 250 }, -350],
  [{ refund: cash(350) }, { [YESTERDAY]: 100, [TODAY]: -100 }, 0],
  [{ neverPaid: true }, { [TODAY]: 250 }, -250],
])('cancelling a bill that was paid at once, by name and on account, with %j', async ([how, days, owed]) => {
  const { run, id, sell, settle, drawer, owes, rows } = await counter();
  const invoice = await sell(500, { paidPaise: 100 });
  await run(payInvoice, id(), invoice.id, cash(200));
  await settle(50, 150);
  const tooMuch = run(cancelInvoice, invoice.id, 'A slip', { ...how, refund: cash(how.neverPaid ? 251 : 351) });
  await expect(tooMuch).rejects.toMatchObject({ code: 'refund_too_large' });
  await run(cancelInvoice, invoice.id, 'A slip', how);
  expect([await drawer(), await owes(), (await rows(invoice)).status]).toEqual([days, owed, 'cancelled']);
});

test('money that was kept can be refunded later, once', async () => {
  const { run, id, sell, drawer, owes } = await counter();
  const invoice = await sell(500, { paidPaise: 100 });
  await run(cancelInvoice, invoice.id, 'A slip');
  const refundId = id();
  await Promise.all([1, 2].map(() => run(refundInvoice, refundId, invoice.id, cash(100))));
  await expect(run(refundInvoice, id(), invoice.id, cash(1))).rejects.toMatchObject({ code: 'refund_too_large' });
  expect([await drawer(), await owes()]).toEqual([{ [YESTERDAY]: 100, [TODAY]: -100 }, 0]);
});

test('cancelling a credit note leaves its refund on its day, and the customer owes it', async () => {
  const { run, sell, credit, drawer, rows } = await counter();
  const invoice = await sell(500, { paidPaise: 500 });
  await run(cancelInvoice, (await credit(invoice, { amountPaise: 200 }, 200)).id, 'A slip', { refund: cash(50) });
  expect(await drawer()).toEqual({ [YESTERDAY]: 500, [TODAY]: -150 });
  expect(await rows(invoice)).toMatchObject({ status: 'partPaid', duePaise: 150 });
});

test('a correction takes the payments to another customer and a later date, past their older debt', async () => {
  const { run, id, sell, correct, drawer, rows, owes } = await counter([entryRow(1, { customerId: BALU })]);
  const invoice = await sell(500, { paidPaise: 100, date: '2026-03-31' });
  await run(payInvoice, id(), invoice.id, cash(200), YESTERDAY);
  const copy = await correct(invoice, 450, {}, { customerId: BALU, date: TODAY });
  expect(await correct(invoice, 450, {}, { customerId: BALU, date: TODAY })).toEqual(copy);
  await expect(correct(invoice, 451)).rejects.toMatchObject({ code: 'invoice_corrected' });
  expect([await drawer(), await owes(), await owes(BALU)]).toEqual([{ '2026-03-31': 100, [YESTERDAY]: 200 }, 0, 250]);
  expect(await rows(copy)).toMatchObject({ paidPaise: 300, duePaise: 150 });
  expect(await rows(await correct(copy, 300))).toMatchObject({ status: 'paid', paidPaise: 300 });
});

test.for([
  ['more is paid today', 150, { more: cash(19) }, { [YESTERDAY]: 131, [TODAY]: 19 }],
  ['the rest is refunded today', 113, { refund: cash(18) }, { [YESTERDAY]: 131, [TODAY]: -18 }],
  ['less was really paid', 113, { paid: { ...cash(113), date: YESTERDAY } }, { [YESTERDAY]: 113 }],
  ['it was really paid by UPI', 131, { paid: { amountPaise: 131, mode: 'upi', date: YESTERDAY } }, {}],
])('a correction where %s', async ([, total, more, days]) => {
  const { sell, correct, drawer, rows } = await counter();
  const copy = await correct(await sell(131, { customerId: '', paidPaise: 131 }), total, more);
  expect(await drawer()).toEqual(days);
  expect(await rows(copy)).toMatchObject({ status: 'paid', surplusPaise: 0 });
});

test('a correction that fails has cancelled nothing, and one that is smaller needs less of a discount', async () => {
  const { sell, settle, correct, rows, owes } = await counter();
  const invoice = await sell(530, { paidPaise: 100 });
  await settle(200, 230);
  await expect(correct(invoice, 500, { refund: cash(301) })).rejects.toMatchObject({ code: 'refund_too_large' });
  const longAgo = { paid: { ...cash(100), date: '2026-01-01' } };
  await expect(correct(invoice, 500, longAgo)).rejects.toMatchObject({ code: 'paid_too_early' });
  expect((await rows(invoice)).status).toBe('paid');
  expect(await rows(await correct(invoice, 500))).toMatchObject({ paidPaise: 300, discountPaise: 200, duePaise: 0 });
  expect(await owes()).toBe(0);
});

test('all money for a bill dated tomorrow is dated today, and goes to that bill', async () => {
  const { run, id, sell, credit, drawer, rows } = await counter([entryRow(1)]);
  const invoice = await sell(500, { date: TOMORROW, paidPaise: 100 });
  await run(payInvoice, id(), invoice.id, cash(400));
  await credit(invoice, { amountPaise: 50 }, 50);
  expect(await drawer()).toEqual({ [TODAY]: 450 });
  expect(await rows(invoice)).toMatchObject({ status: 'paid', paidPaise: 500, refundedPaise: 50 });
});

test("a merged customer's bill is paid by the survivor's money", async () => {
  const { device, run, id, sell, rows } = await counter();
  await device.sync({ rows: { customer: [{ ...CUSTOMERS[0], mergedInto: BALU }] } });
  const invoice = await sell(500);
  await run(addEntry, id(), { customerId: BALU, type: 'income', category: 'General', amountPaise: 300 });
  await run(addEntry, id(), {
    customerId: BALU,
    type: 'income',
    category: 'Sales',
    amountPaise: 50,
    paymentFor: invoice.id,
  });
  expect(await rows(invoice)).toMatchObject({ paidPaise: 350, duePaise: 150 });
});

test('an old bill is found behind hundreds of newer entries', async () => {
  const newer = Array.from({ length: 300 }, (_, at) =>
    entryRow(at, { amountPaise: 1, date: `2026-04-0${1 + (at % 9)}` }),
  );
  const { sell, settle, rows } = await counter(newer);
  const invoice = await sell(500, { date: '2025-06-01' });
  await settle(200, 0);
  expect(await rows(invoice)).toMatchObject({ paidPaise: 200, duePaise: 300 });
});

const creditIn = ({ columns, total }) => total[columns.indexOf('givenOnCredit')].value;

test("a walk-in's corrected bill counts by its money alone", async () => {
  const { device, sell, correct } = await counter();
  await correct(await sell(131, { customerId: '', paidPaise: 131, paidMode: 'cash' }), 150, { more: cash(19) });
  const { figures } = await device.book.read(readShopFigures);
  expect([sidePaise(figures, 'received'), sidePaise(figures, 'given'), listApart(figures)]).toEqual([150, 0, []]);
  const listed = (await readDayBook(device.book, YESTERDAY)).tables[2];
  expect([listed.rows.length, creditIn(listed)]).toEqual([1, 0]);
});

test('a bill is credit only as far as it was left unpaid on its day, in the day book and under any filter', async () => {
  const { device, run, id, sell, correct } = await counter();
  await correct(await sell(400, { paidPaise: 400, paidMode: 'cash' }), 390);
  await run(payInvoice, id(), (await sell(600, { paidPaise: 200, paidMode: 'upi' })).id, cash(400));
  expect(creditIn((await readDayBook(device.book, YESTERDAY)).tables[2])).toBe(400);
  for (const query of ['by=day', 'by=customer', 'by=entry', 'by=entry&mode=credit']) {
    const choices = readChoices(`period=dates&${query}`);
    const [table] = await makeReport(device.book, { name: 'custom', choices, today: TODAY, categoryName: String });
    expect(creditIn(table)).toBe(400);
  }
});
