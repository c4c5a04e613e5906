import { monthOf } from '../../ledger/dates';
import type { Invoice } from '../../ledger/invoices/invoice';
import { isPurchase } from '../../ledger/purchases/purchase';
import type { Book } from '../store/book';
import { readOverlay, type Overlay } from '../store/overlay';
import { isCopyComplete } from '../customers/read-balances';
import { findPurchase, findReturns } from '../purchases/read-purchases';
import { isInRange, readMonthNames, type DateRange } from '../reports/read-totals';
import type { Tables } from '../store/tables';
import { withUnsent } from './with-unsent';

export async function findInvoice(tables: Tables, overlay: Overlay, id: string): Promise<Invoice | null> {
  return overlay.invoices.get(id) ?? (await tables.invoices.get(id)) ?? null;
}

/** An invoice or a purchase, for the commands that serve both. */
export async function findBill(tables: Tables, overlay: Overlay, id: string): Promise<Invoice | null> {
  return (await findInvoice(tables, overlay, id)) ?? (await findPurchase(tables, overlay, id));
}

/** An invoice's credit notes, or a purchase's returns. */
export function findNotes(tables: Tables, overlay: Overlay, bill: Invoice): Promise<Invoice[]> {
  return isPurchase(bill)
    ? findReturns(tables, overlay, bill.id)
    : findInvoicesBy(tables, overlay, 'againstId', bill.id);
}

/** The invoices with one number, or the credit notes against one invoice. Oldest first, cancelled ones too. */
export async function findInvoicesBy(tables: Tables, overlay: Overlay, field: 'number' | 'againstId', value: string) {
  const confirmed = await tables.invoices.where(field).equals(value).toArray();
  return withUnsent(confirmed, overlay.invoices, (invoice) => invoice[field] === value);
}

/** Invoices and credit notes, oldest first, cancelled ones too. */
export async function readInvoicesBetween(tables: Tables, overlay: Overlay, range: DateRange): Promise<Invoice[]> {
  const dates = tables.invoices.where('date').between(range.from || '0', range.to || '9', true, true);
  return withUnsent(await dates.toArray(), overlay.invoices, ({ date }) => isInRange(date, range));
}

/** The same, a month at a time so that no save waits long. It is null until a first sync has ended. */
export async function readInvoices(book: Book, range: DateRange): Promise<Invoice[] | null> {
  // Every invoice has an entry of its own date, so the months of the entries are those of the invoices too.
  const months = await book.read(async (tables) =>
    (await isCopyComplete(tables)) ? await readMonthNames(tables, await readOverlay(tables), range) : null,
  );
  if (!months) return null;
  const found: Invoice[][] = [];
  for (const month of months.reverse()) {
    const from = range.from && monthOf(range.from) === month ? range.from : `${month}-01`;
    const to = range.to && monthOf(range.to) === month ? range.to : `${month}-31`;
    found.push(await book.read(async (tables) => readInvoicesBetween(tables, await readOverlay(tables), { from, to })));
  }
  return found.flat();
}
