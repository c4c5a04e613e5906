import { entryMatcher } from '../../ledger/ledger-filter';
import { datesOf, type Choices, type ReportName } from '../../ledger/reports/choices';
import { creditByMonth, customTable, spendingByCategory, topCustomers } from '../../ledger/reports/entry-tables';
import { gstSummary } from '../../ledger/reports/gst-summary';
import type { Table } from '../../ledger/reports/table';
import type { Book } from './book';
import type { EntryView } from './read-entries';
import { readInvoices } from './read-invoices';
import { ifWhole, readDuesByAge, readPeriod, readSupplierIds } from './read-reports';

export type ReportOrder = {
  name: Exclude<ReportName, 'day'>;
  choices: Choices;
  today: string;
  /** A search finds a category by the name that the screen gives it. */
  categoryName: (category: string) => string;
};

const BY_PARTY = { credit: creditByMonth, customers: topCustomers, spending: spendingByCategory };

/** Null until a first sync has ended. */
export function makeReport(book: Book, { name, choices, today, categoryName }: ReportOrder): Promise<Table[] | null> {
  const range = datesOf(choices, today);
  return ifWhole(book, async () => {
    if (name === 'dues') return await readDuesByAge(book, today);
    if (name === 'gst') return gstSummary((await readInvoices(book, range)) ?? []);
    if (name !== 'custom') return [BY_PARTY[name](await readPeriod(book, range), await readSupplierIds(book))];
    const passes = entryMatcher({ ...choices, withDeleted: false }, choices.text, categoryName);
    const matches = (entry: EntryView) =>
      (!choices.customerId || entry.customerId === choices.customerId) && (passes?.(entry) ?? true);
    return [customTable(await readPeriod(book, { ...range, matches }), choices.by)];
  });
}
