// The part of the storage benchmark that runs in the browser, on the app's own storage code.
import { auditCopy } from '../src/data/book/audit';
import { Book } from '../src/data/book/book';
import { storeRows } from '../src/data/book/confirmed';
import { save } from '../src/data/book/queue';
import { readCustomers } from '../src/data/book/read-customers';
import { readKhata } from '../src/data/book/read-entries';
import { readLedger, readLedgerTotals } from '../src/data/book/read-ledger';
import { readPeriodTotals } from '../src/data/book/read-totals';
import { writeFact } from '../src/data/book/tables';
import { BLANK_CUSTOMER } from '../src/data/book/write-customers';
import { addEntry } from '../src/data/book/write-entries';
import { newId } from '../src/data/ids';
import { addDays } from '../src/ledger/dates';
import type { Customer, Entry } from '../src/ledger/rows';
import { measureInvoices } from './invoices-page';

const CUSTOMERS = 2000;
const DAYS = 3650;
const LAST_DAY = '2026-03-31';
const ROWS_PER_REPLY = 2500;

let seed = 1;
const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;

const customers = Array.from({ length: CUSTOMERS }, (_, number): Customer => {
  const origin = { createdAt: '2016-04-01T04:30:00.000Z', createdBy: 'Owner' };
  return {
    ...BLANK_CUSTOMER,
    id: newId(),
    name: `Customer ${number}`,
    phone: `90000${10_000 + number}`,
    ...origin,
  };
});
const idOfCustomer = (number: number) => customers[number]?.id ?? '';

/** Entry `number` of `total`, newest first over ten years. The first customer has about 20,000 of them. */
function makeEntry(number: number, total: number): Entry {
  const date = addDays(LAST_DAY, -Math.floor((number * DAYS) / total));
  return {
    id: newId(),
    customerId: idOfCustomer(below(total) < 20_000 ? 0 : 1 + below(CUSTOMERS - 1)),
    type: below(3) === 0 ? 'income' : 'expense',
    amountPaise: 100 * (1 + below(5000)),
    category: 'General',
    mode: below(3) === 0 ? 'cash' : 'credit',
    note: below(4) === 0 ? 'Rice, sugar and tea' : '',
    date,
    deleted: false,
    createdAt: new Date(Date.parse(date) + below(50_000_000)).toISOString(),
    createdBy: 'Owner',
  };
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Milliseconds for each task, on a new book of `total` entries. */
export async function measure(total: number): Promise<Record<string, number>> {
  const book = new Book(newId(), { now: () => Date.parse(LAST_DAY), newId });
  let writing = await time(() => book.write((tables) => storeRows(tables, { customer: customers })));
  for (let done = 0; done < total; done += ROWS_PER_REPLY) {
    const rows = Array.from({ length: Math.min(ROWS_PER_REPLY, total - done) }, (_, place) =>
      makeEntry(done + place, total),
    );
    const entry = JSON.parse(JSON.stringify(rows)) as Entry[];
    writing += await time(() => book.write((tables) => storeRows(tables, { entry })));
  }
  await book.write((tables) => writeFact(tables, 'balances', 'copy'));

  const firstScreen = (number: number) => book.read((tables) => readKhata(tables, idOfCustomer(number), { limit: 30 }));
  const tasks: Record<string, () => Promise<unknown>> = {
    'Customer list with balances': () => book.read(readCustomers),
    "A usual customer's first screen": () => firstScreen(1 + below(CUSTOMERS - 1)),
    "The largest customer's first screen": () => firstScreen(0),
    "The ledger's first screen": () => readLedger(book, {}, 30),
    'Every entry of one month': () => readLedger(book, { from: '2025-07-01', to: '2025-07-31' }, Infinity),
    'Totals of twelve months': () => book.read((tables) => readPeriodTotals(tables, 'month', 12)),
    'Save an entry': () => save(book, (pen) => addEntry(pen, newId(), makeEntry(0, total))),
    'Store one row from a reply': () => book.write((tables) => storeRows(tables, { entry: [makeEntry(0, total)] })),
    'Search every entry': () => readLedgerTotals(book, { matches: ({ note }) => note.includes('tea') }),
    'Check the whole copy': async () => (await auditCopy(book)) ?? Promise.reject(new Error('the copy is unsound')),
  };
  const figures: Record<string, number> = { 'Write all': writing };
  for (const [name, task] of Object.entries(tasks)) figures[name] = await time(task);
  await book.db.delete();
  return { ...figures, ...(await measureInvoices(Math.ceil(0.3 * total), customers, time)) };
}
