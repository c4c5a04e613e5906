import { expect, test, vi } from 'vitest';
import { localDate } from '../../ledger/dates';
import { entriesOf } from '../../ledger/invoices/entries';
import { saleOf } from '../../ledger/testing/sale';
import { retryAttention } from '../attention/answers';
import { readAttention } from '../attention/attention';
import { auditCopy } from '../sync/audit';
import { save } from '../store/queue';
import { readCustomer } from '../customers/read-customers';
import { keepPartyDetails } from './party-details';
import { readInvoice, readInvoiceList } from './read-invoice-list';
import { readRememberedItems } from './remembered-items';
import { nameSeries } from './series';
import { ASHA, BALU, deviceWith, idNumbered } from '../testing/device';
import { editCustomer } from '../customers/write-customers';
import { addEntry, deleteEntry, editEntry, restoreEntry } from '../entries/write-entries';
import { cancelInvoice } from './correct-invoices';
import { issueCreditNote, issueInvoice } from './write-invoices';

const SHOP = { gstNumber: '03ZZZPZ0001Z1ZJ', composition: false, state: '', address: '', phone: '' };

async function counter(owner = {}) {
  const device = await deviceWith([], { ...SHOP, ...owner });
  let ids = 500;
  const run = (command, ...args) => save(device.book, (tx) => command(tx, ...args));
  return {
    device,
    run,
    sell: (paise, terms) => run(issueInvoice, idNumbered(ids++), saleOf(ASHA, paise, { date: '2026-04-10', ...terms })),
    receive: (amountPaise, more) =>
      run(addEntry, idNumbered(ids++), { customerId: ASHA, type: 'income', category: 'General', amountPaise, ...more }),
    credit: (invoice, extent) =>
      run(issueCreditNote, idNumbered(ids++), invoice.id, {
        extent,
        reason: 'Damp',
        refundPaise: 0,
        refundMode: 'cash',
      }),
    balance: async () => (await device.book.read((tables) => readCustomer(tables, ASHA))).balance,
    list: async (filter = {}, limit = 50) => (await readInvoiceList(device.book, filter, limit)).entries,
    /** The server's answer to these being sent. */
    confirm: (...invoices) => device.sync({ rows: { invoice: invoices, entry: invoices.flatMap(entriesOf) } }),
  };
}

const serialOf = ({ number }) => number.slice(number.indexOf('/'));

test('two invoices for 0.4 kg at 25.01 leave 20.00 due, before and after they are sent', async () => {
  const { sell, balance, confirm } = await counter();
  const items = [{ ...saleOf('', 2501).items[0], quantityMilli: 400 }];
  const issued = [await sell(0, { items }), await sell(0, { items })];
  expect(await balance()).toMatchObject({ givenPaise: 2000, entries: 2 });
  await confirm(...issued);
  expect(await balance()).toMatchObject({ givenPaise: 2000, entries: 2 });
});

test('an invoice at 00:30 India time on 1 April starts the new year at 1', async () => {
  const { device, sell } = await counter();
  const numbers = [];
  for (const instant of ['2027-03-31T18:00:00Z', '2027-03-31T18:29:00Z', '2027-03-31T19:00:00Z']) {
    device.now = Date.parse(instant);
    numbers.push(serialOf(await sell(100, { date: localDate(new Date(device.now)) })));
  }
  expect(numbers).toEqual(['/26-27/0001', '/26-27/0002', '/27-28/0001']);
});

test('editing a customer leaves their invoice as it was', async () => {
  const { device, run, sell } = await counter();
  const invoice = await sell(100);
  await run(editCustomer, ASHA, { name: 'Asha Devi', address: 'Sector 17', state: '04' });
  expect((await readInvoice(device.book, invoice.id)).invoice).toEqual(invoice);
});

test('a number is used only by a save that succeeds, and once by a double tap', async () => {
  const { device, run, sell } = await counter();
  await expect(sell(100, { paidPaise: 101 })).rejects.toMatchObject({ code: 'bad_payment', field: 'paidPaise' });
  const failing = async (tx) => {
    await issueInvoice(tx, idNumbered(7), saleOf(ASHA, 100));
    throw new DOMException('', 'QuotaExceededError');
  };
  await expect(run(failing)).rejects.toMatchObject({ code: 'disk_full' });
  const taps = await Promise.all(
    [1, 2].map(() => run(issueInvoice, idNumbered(7), saleOf(ASHA, 100, { paidPaise: 40 }))),
  );
  expect(taps.map(serialOf)).toEqual(['/21-22/0001', '/21-22/0001']);
  expect(await device.book.db.outbox.count()).toBe(1);
  expect(serialOf(await run(issueInvoice, idNumbered(7), saleOf(BALU, 5)))).toBe('/21-22/0002');
});

test('the owner may name a series that no invoice has used, and a full one gives way to another', async () => {
  const { device, run, sell } = await counter();
  const first = await sell(100);
  await run(nameSeries, ' gill ');
  expect((await sell(100)).number).toBe('GILL/26-27/0001');
  for (const [name, code] of [
    [first.number.slice(0, 3), 'series_used'],
    ['Z3F', 'series_used'],
    ['0AB', 'bad_series'],
    ['SHOPS', 'bad_series'],
  ]) {
    await expect(run(nameSeries, name)).rejects.toMatchObject({ code });
  }
  await device.book.write(({ facts }) => facts.put({ name: 'GILL', serials: { 'GILL/26-27/': 99_998 } }, 'numbering'));
  expect([(await sell(100)).number, (await sell(100)).number]).toEqual([
    'GILL/26-27/99999',
    expect.stringMatching(/^[A-Z]{3}\/26-27\/0001$/),
  ]);
});

test("an invoice's entries cannot be changed apart from it, nor it cancelled under a credit note", async () => {
  const { run, sell, credit, balance } = await counter();
  const invoice = await sell(500, { paidPaise: 100 });
  for (const entry of entriesOf(invoice)) {
    for (const change of [
      [editEntry, entry, { amountPaise: 1 }],
      [deleteEntry, entry, 'A slip'],
      [restoreEntry, entry],
    ]) {
      await expect(run(...change)).rejects.toMatchObject({ code: 'entry_of_invoice' });
    }
  }
  const note = await credit(invoice, { amountPaise: 50 });
  expect(serialOf(note)).toBe('/26-27/C001');
  await expect(run(cancelInvoice, invoice.id, 'A slip')).rejects.toMatchObject({ code: 'invoice_credited' });
  for (const { id } of [note, invoice]) await run(cancelInvoice, id, 'A slip', { neverPaid: true });
  expect(await balance()).toMatchObject({ givenPaise: 0, receivedPaise: 0, entries: 0 });
});

test('a payment goes to the invoice that it names, and other money to the oldest debt', async () => {
  const { sell, receive, credit, list } = await counter();
  const [oldest, middle, newest] = [
    await sell(100, { date: '2026-01-05' }),
    await sell(100, { date: '2026-02-05' }),
    await sell(100),
  ];
  await receive(100, { paymentFor: newest.id });
  await receive(130);
  const standing = async (filter) => (await list(filter)).map(({ id, status, duePaise }) => [id, status, duePaise]);
  expect(await standing()).toEqual([
    [newest.id, 'paid', 0],
    [middle.id, 'partPaid', 70],
    [oldest.id, 'paid', 0],
  ]);
  expect(await standing({ status: 'due' })).toEqual([[middle.id, 'partPaid', 70]]);
  await credit(middle, 'all');
  expect((await standing()).map(([, status]) => status)).toEqual([null, 'paid', 'credited', 'paid']);
});

test("the list's due is what a credit note leaves, though the note is of a later month", async () => {
  const { run, sell, receive, credit, list, confirm } = await counter();
  const [older, invoice] = [await sell(200, { date: '2026-01-05' }), await sell(1000, { date: '2026-02-05' })];
  const standing = async (filter) => (await list(filter)).map(({ id, status, duePaise }) => [id, status, duePaise]);
  const note = await credit(invoice, { amountPaise: 300 });
  const credited = [
    [invoice.id, 'due', 700],
    [older.id, 'due', 200],
  ];
  expect(await standing()).toEqual([[note.id, null, 0], ...credited]);
  await confirm(older, invoice, note);
  expect(await standing({ status: 'due' })).toEqual(credited);

  await receive(450, { paymentFor: invoice.id });
  expect(await standing({ matches: ({ id }) => id === invoice.id })).toEqual([[invoice.id, 'partPaid', 250]]);
  // 150 more than is left on it, which goes to the older invoice.
  const second = await credit(invoice, { amountPaise: 400 });
  expect(await standing({ status: 'due' })).toEqual([[older.id, 'partPaid', 50]]);
  expect(await standing({ status: 'paid' })).toEqual([[invoice.id, 'paid', 0]]);
  await run(cancelInvoice, second.id, 'A slip');
  expect(await standing({ status: 'due' })).toEqual([
    [invoice.id, 'partPaid', 250],
    [older.id, 'due', 200],
  ]);
});

test('an account keeps the GST details that were typed on its bill, and loses none that it had', async () => {
  const { device, run, sell } = await counter();
  async function keptBy(customerId, typed) {
    const buyer = { ...saleOf('', 0).buyer, ...typed };
    await run(keepPartyDetails, await sell(100, { customerId, buyer }));
    const { gstin, state, address } = await device.book.read((tables) => readCustomer(tables, customerId));
    return [gstin, state, address];
  }
  expect(await keptBy(ASHA, { address: 'A building site', state: '03' })).toEqual(['', '', '']);
  expect(await keptBy(ASHA, { address: 'Ajmer', state: '08' })).toEqual(['', '08', 'Ajmer']);
  expect(await keptBy(ASHA, { address: 'Shimla', state: '02' })).toEqual(['', '08', 'Ajmer']);
  const registered = ['07ZZZCZ0004Z2ZY', '', 'Delhi'];
  expect(await keptBy(BALU, { address: 'Delhi', gstin: '07ZZZCZ0004Z2ZY' })).toEqual(registered);
  expect(await keptBy(BALU, { address: 'Ambala', gstin: '06ZZZFZ0003Z1ZW' })).toEqual(registered);
  expect(await keptBy(BALU, { state: '08' })).toEqual(registered);
});

test('the list reads no invoice or entry itself, and only the month indexes of the months that it shows and the one before', async () => {
  const { device, sell, confirm, list } = await counter();
  const issued = [];
  for (let month = 1; month <= 9; month++)
    for (const day of [1, 2, 3]) issued.push(await sell(100, { date: `2025-0${month}-0${day}` }));
  await confirm(...issued);
  const read = { invoices: vi.fn((row) => row), pages: vi.fn((row) => row), digests: vi.fn((row) => row) };
  for (const [table, hook] of Object.entries(read)) device.book.db[table].hook('reading', hook);
  expect((await list({}, 2)).map(({ date, status }) => `${date} ${status}`)).toEqual([
    '2025-09-03 due',
    '2025-09-02 due',
  ]);
  expect(await list({ matches: () => false })).toEqual([]);
  expect(Object.values(read).map(({ mock }) => mock.calls.length)).toEqual([0, 0, 2]);
});

test('an item is remembered as it was last sold, on this phone or another', async () => {
  const { device, sell, confirm } = await counter();
  const item = { ...saleOf('', 0).items[0], name: '__proto__', hsn: '1006', unit: 'KGS', rateBp: 500 };
  const [older, newer] = [
    await sell(0, { items: [{ ...item, unitPricePaise: 40 }] }),
    await sell(0, { items: [{ ...item, unitPricePaise: 45 }] }),
  ];
  const remembered = [{ name: '__proto__', hsn: '1006', unit: 'KGS', rateBp: 500, unitPricePaise: 45 }];
  expect(await device.book.read(readRememberedItems)).toMatchObject(remembered);
  await confirm(newer);
  await confirm(older);
  expect(await device.book.read(readRememberedItems)).toMatchObject(remembered);
});

test('a refused invoice waits under Needs attention, and is sent again with its own number', async () => {
  const { device, run, sell, balance, list } = await counter();
  const { number } = await sell(100);
  await device.sync(({ mutations }) => ({
    receipts: [{ id: mutations[0].id, outcome: 'refused', code: 'wrong_sums' }],
  }));
  const [item] = await device.book.read(readAttention);
  expect([item.invoice.number, (await balance()).givenPaise]).toEqual([number, 0]);
  await run(retryAttention, item.id);
  expect(await list()).toMatchObject([{ number, duePaise: 100, waiting: true }]);
});

test("cancelling a customer's only bill with a due date does not make the copy look damaged", async () => {
  const { device, sell, confirm, balance } = await counter();
  const invoice = await sell(100, { dueDate: '2026-04-25' });
  await confirm(invoice);
  expect((await balance()).dueDates).toBe(1);
  const cancelled = { ...invoice, cancelled: true, version: invoice.version + 1 };
  const entry = entriesOf(invoice).map((one) => ({ ...one, deleted: true, version: cancelled.version }));
  await device.sync({ rows: { invoice: [cancelled], entry } });
  expect(await balance()).toMatchObject({ givenPaise: 0 });
  expect(await auditCopy(device.book)).not.toBeNull();
});

test('an altered line changes the checksum, and an altered card fails the audit', async () => {
  const { device, sell, confirm } = await counter();
  const invoice = await sell(100);
  await confirm(invoice);
  const sound = await auditCopy(device.book);
  await device.book.db.invoices.put({ ...invoice, lines: [{ ...invoice.lines[0], hsn: '0401' }] });
  expect((await auditCopy(device.book)).invoice).not.toBe(sound.invoice);
  await device.book.db.invoiceDays.toCollection().modify((day) => void (day.cards[invoice.id].payablePaise = 1));
  expect(await auditCopy(device.book)).toBeNull();
});

test.for([
  ['basic', true, 'plan_limit'],
  ['standard', true, undefined],
  ['free', false, undefined],
])('on the %s plan, with enforcement %s, an invoice fails with %s', async ([plan, plansEnforced, code]) => {
  const { sell } = await counter({ plan, plansEnforced });
  expect((await sell(100).catch((error) => error)).code).toBe(code);
});
