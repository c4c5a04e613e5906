// The whole shop's entries by date. A search may read many months, so each is its own transaction and no save waits long.
import { count, emptyTotals, type Totals } from '../../ledger/balance';
import { monthOf } from '../../ledger/dates';
import type { Book } from './book';
import { readOverlay } from './overlay';
import { readMonthPages } from './pages';
import { isWhole } from './read-balances';
import { findCustomers } from './read-customers';
import { newestFirst, viewOf, type EntryView } from './read-entries';
import { isInRange, readMonthNames, readRangeTotals, type DateRange } from './read-totals';

export type LedgerFilter = DateRange & { withDeleted?: boolean; matches?: (entry: EntryView) => boolean };

/** Shows `visit` the matching entries of each month, newest month first, until it gives false. */
export async function visitMonths(
  book: Book,
  filter: LedgerFilter,
  visit: (entries: EntryView[]) => boolean,
): Promise<void> {
  const { months, customers } = await book.read(async (tables) => {
    const overlay = await readOverlay(tables);
    return { months: await readMonthNames(tables, overlay, filter), customers: await findCustomers(tables, overlay) };
  });
  for (const month of months) {
    const { overlay, pages } = await book.read(async (tables) => ({
      overlay: await readOverlay(tables),
      pages: await readMonthPages(tables, month),
    }));
    const entries = pages
      .flatMap((page) => page.entries.filter((entry) => !overlay.entries.has(entry.id)))
      .concat(overlay.shownEntries.filter((entry) => monthOf(entry.date) === month))
      .filter((entry) => (filter.withDeleted || !entry.deleted) && isInRange(entry.date, filter))
      .map((entry) => viewOf(entry, overlay, customers.get(entry.customerId)?.name));
    if (!visit(filter.matches ? entries.filter(filter.matches) : entries)) return;
  }
}

export async function readLedger(book: Book, filter: LedgerFilter, limit: number) {
  // By id, since an entry whose date changes between two months' reads would be met twice.
  const found = new Map<string, EntryView>();
  await visitMonths(book, filter, (entries) => {
    for (const entry of entries.sort(newestFirst).slice(0, limit + 1)) found.set(entry.id, entry);
    return found.size <= limit;
  });
  return { entries: [...found.values()].slice(0, limit), hasMore: found.size > limit };
}

/** The totals of everything that matches; null until every entry has arrived. */
export async function readLedgerTotals(book: Book, filter: LedgerFilter): Promise<Totals | null> {
  if (!filter.matches) return await book.read((tables) => readRangeTotals(tables, filter));
  if (!(await book.read(isWhole))) return null;
  const totals = emptyTotals();
  await visitMonths(book, filter, (entries) => {
    for (const entry of entries) count(totals, entry);
    return true;
  });
  return totals;
}
