// The server's checksums cover rows. What the device derives from rows, and where it files them, is checked here.
import type { Checksums } from '../../../../sync/client/wire';
import { emptyBalance } from '../../ledger/balance';
import { Checksum } from '../../ledger/checksum';
import { monthOf } from '../../ledger/dates';
import type { Book } from './book';
import { readItems } from './buckets';
import { auditInvoices } from './confirmed-invoices';
import { listMonths } from './month-set';
import { entryKey, findConfirmed, readMonthPages } from './pages';
import { readFact, type EntryPage, type MonthTotals, type Tables, type Tally } from './tables';
import { countInMonth, countInTally, emptyTally } from './tallies';

/** The checksums of the stored rows, or null if the copy is at odds with itself. */
export async function auditCopy(book: Book): Promise<Checksums | null> {
  try {
    return await readChecksums(book);
  } catch (error) {
    // A stored value of the wrong shape is damage like any other.
    if (error instanceof Error && error.name === 'TypeError') return null;
    throw error;
  }
}

async function readChecksums(book: Book): Promise<Checksums | null> {
  const entries = new Checksum('entry');
  const invoices = new Checksum('invoice');
  let invoicesSeen = 0;
  const tallies = new Map<string, Tally>();
  // A transaction for each month lets the screens draw and save in between.
  for (const month of await book.read(readEveryMonth)) {
    const [pages, held] = await book.read((tables) =>
      Promise.all([readMonthPages(tables, month), tables.months.get(month)]),
    );
    const totals: MonthTotals = { month, days: {} };
    for (const entry of pages.flatMap((page) => page.entries)) {
      countInMonth(totals, entry, 1);
      if (!tallies.has(entry.customerId)) tallies.set(entry.customerId, emptyTally());
      countInTally(tallies.get(entry.customerId) as Tally, entry);
    }
    if (!isFiledInOrder(month, pages) || (pages.length > 0 && !held) || !isSame(totals.days, held?.days ?? {}))
      return null;
    for (const page of pages) entries.add(page.entries);
    const seen = await book.read((tables) => auditInvoices(tables, month, invoices));
    if (seen === null) return null;
    invoicesSeen += seen;
  }
  return await book.read(async (tables) => {
    if (!(await agreesWithTallies(tables, tallies)) || !(await agreesWithWatched(tables))) return null;
    if (invoicesSeen !== (await tables.invoices.count())) return null;
    const profile = await readFact(tables, 'profile');
    const customers = await readItems(tables.customers);
    const reports = await readItems(tables.reports);
    if ([...customers, ...reports].some(([id, row]) => row.id !== id)) return null;
    return {
      profile: String(new Checksum('profile').add(profile ? [profile] : [])),
      customer: String(new Checksum('customer').add([...customers.values()])),
      report: String(new Checksum('report').add([...reports.values()])),
      invoice: String(invoices),
      entry: String(entries),
    };
  });
}

async function readEveryMonth(tables: Tables): Promise<Set<string>> {
  const keys = await Promise.all(
    [tables.pages, tables.months, tables.invoiceDays].map((table) => table.toCollection().primaryKeys()),
  );
  return new Set(keys.flat().map(monthOf));
}

function isFiledInOrder(month: string, pages: EntryPage[]): boolean {
  let last = month;
  return pages.every((page) => {
    for (const key of page.entries.map(entryKey)) {
      if (key <= last) return false;
      last = key;
    }
    return page.key === last;
  });
}

async function agreesWithTallies(tables: Tables, counted: Map<string, Tally>): Promise<boolean> {
  const held = await readItems(tables.tallies);
  return [...new Set([...held.keys(), ...counted.keys()])].every((id) => {
    const [ours, theirs] = [counted.get(id) ?? emptyTally(), held.get(id) ?? emptyTally()];
    // The two search aids may be wider than the pages need, but never narrower.
    const months = new Set(listMonths(theirs.months));
    return (
      (Object.keys(emptyBalance()) as (keyof Tally)[]).every((field) => ours[field] === theirs[field]) &&
      ours.lastBackdated <= theirs.lastBackdated &&
      listMonths(ours.months).every((month) => months.has(month))
    );
  });
}

async function agreesWithWatched(tables: Tables): Promise<boolean> {
  for (const { entry } of await tables.watched.toArray()) {
    if (entry && !isSame(entry, await findConfirmed(tables, entry))) return false;
  }
  return true;
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const names = Object.keys({ ...a, ...b }) as (keyof typeof a)[];
  // A mode that was counted in and out again leaves a zero behind.
  return names.every((name) => isSame(a[name] ?? 0, b[name] ?? 0));
}
