// The invoices of the storage benchmark: a busy shop's, over three years, a third of them on credit.
import { Book } from '../src/data/book/book';
import { storeRows } from '../src/data/book/confirmed';
import { save } from '../src/data/book/queue';
import { readInvoice, readInvoiceList } from '../src/data/book/read-invoice-list';
import { readRememberedItems } from '../src/data/book/remembered-items';
import { writeFact, type User } from '../src/data/book/tables';
import { issueInvoice } from '../src/data/book/write-invoices';
import { newId } from '../src/data/ids';
import { addDays } from '../src/ledger/dates';
import type { Invoice } from '../src/ledger/invoice';
import { entriesOf } from '../src/ledger/invoice-entries';
import { numberIn, seriesOf } from '../src/ledger/invoice-number';
import type { Customer } from '../src/ledger/rows';
import { billFor, sellerOf } from '../src/ledger/sale';
import { saleOf } from '../src/ledger/test-sale';

const DAYS = 1095;
const LAST_DAY = '2026-03-31';
const INVOICES_PER_REPLY = 1250;
const SHOP = {
  name: 'Owner',
  businessName: 'Shop',
  address: '',
  phone: '',
  gstNumber: '03ZZZPZ0001Z1ZJ',
  state: '',
} as User;

type Timer = (work: () => Promise<unknown>) => Promise<number>;

/** Milliseconds for each task, on a new book of `total` invoices with four lines each. */
export async function measureInvoices(total: number, customers: Customer[], time: Timer) {
  const saleAt = (place: number) => {
    const items = [1, 2, 3, 4].map((line) => ({
      ...{ name: `Item ${(place * line) % 3000}`, hsn: '1006', unit: 'KGS' },
      ...{ quantityMilli: 1500, unitPricePaise: 1000 + (place % 9000), rateBp: 500, discountBp: 0 },
    }));
    const date = addDays(LAST_DAY, -Math.floor((place * DAYS) / total));
    return saleOf(customers[(place * 7) % customers.length]?.id ?? '', 0, { date, items });
  };
  const invoiceAt = (place: number): Invoice => {
    const bill = billFor(saleAt(place), { dealer: 'regular', seller: sellerOf(SHOP) });
    const origin = { createdAt: `${bill.date}T06:00:00.000Z`, createdBy: 'Owner' };
    const paidPaise = place % 3 === 0 ? 0 : bill.totals.payablePaise;
    const number = numberIn(seriesOf('KQM', bill.date, false), total + 1 - place);
    return { ...bill, ...origin, id: newId(), number, paidPaise, cancelled: false };
  };

  const book = new Book(newId(), { now: () => Date.parse(LAST_DAY), newId });
  const store = (invoice: Invoice[]) =>
    book.write((tables) => storeRows(tables, { invoice, entry: invoice.flatMap(entriesOf) }));
  await book.claim(SHOP);
  await book.write((tables) => storeRows(tables, { customer: customers }));
  const invoices = Array.from({ length: total }, (_, place) => invoiceAt(place + 1));
  const figures: Record<string, number> = {
    [`Write ${total} invoices`]: await time(async () => {
      for (let done = 0; done < total; done += INVOICES_PER_REPLY)
        await store(invoices.slice(done, done + INVOICES_PER_REPLY));
    }),
  };
  await book.write((tables) => writeFact(tables, 'balances', 'copy'));

  const tasks: Record<string, () => Promise<unknown>> = {
    "The invoice list's first screen": () => readInvoiceList(book, {}, 30),
    'Search every invoice': () => readInvoiceList(book, { matches: ({ items }) => items.includes('tea') }, 30),
    'Open the oldest invoice': () => readInvoice(book, invoices.at(-1)?.id ?? ''),
    'Remembered items': () => book.read(readRememberedItems),
    'Issue an invoice': () => save(book, (pen) => issueInvoice(pen, newId(), saleAt(0))),
    'Store one invoice from a reply': () => store([invoiceAt(0)]),
  };
  for (const [name, task] of Object.entries(tasks)) figures[name] = await time(task);
  await book.db.delete();
  return figures;
}
