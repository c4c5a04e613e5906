import type { Invoice } from '../ledger/invoice';
import { readInvoices } from './book/read-invoices';
import type { DateRange } from './book/read-totals';
import { useBook } from './open-book';

/** Invoices and credit notes, oldest first, cancelled ones too. It is null until a first sync has ended. */
export function useInvoicesBetween({ from, to }: DateRange): Invoice[] | null | undefined {
  return useBook((book) => readInvoices(book, { from, to }), `invoices ${from} ${to}`);
}
