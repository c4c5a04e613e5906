import { useMemo } from 'react';
import type { Invoice, RememberedItem } from '../../ledger/invoices/invoice';
import type { Correction } from '../../ledger/invoices/correction';
import type { Sale } from '../../ledger/invoices/sale';
import { usePagedBook } from '../store/live/use-paged-book';
import * as corrections from './correct-invoices';
import type { InvoiceCard } from '../../ledger/invoices/card';
import { keepPartyDetails } from './party-details';
import {
  readInvoice,
  readInvoiceList,
  type InvoiceFilter,
  type InvoiceRow,
  type InvoiceView,
} from './read-invoice-list';
import { readInvoices } from './read-invoices';
import type { DateRange } from '../reports/read-totals';
import { readRememberedItems } from './remembered-items';
import { readNextNumber } from './series';
import * as invoices from './write-invoices';
import { commitDraft } from '../commands';
import { useBook } from '../store/open-book';
import type { Paged } from '../entries/use-entries';

export type { InvoiceCard, InvoiceRow, InvoiceView, RememberedItem };

/** Invoices and credit notes, oldest first, cancelled ones too. It is null until a first sync has ended. */
export function useInvoicesBetween({ from, to }: DateRange): Invoice[] | null | undefined {
  return useBook((book) => readInvoices(book, { from, to }), `invoices ${from} ${to}`);
}

export function useInvoiceList({ kind, customerId, matches, status }: InvoiceFilter): Paged<InvoiceRow> | undefined {
  const steady = useMemo(() => ({ kind, customerId, matches, status }), [kind, customerId, matches, status]);
  return usePagedBook((book, limit) => readInvoiceList(book, steady, limit), `${kind ?? 'invoice'}s`, [steady]);
}

/** Null if there is no such invoice. */
export function useInvoice(id: string): InvoiceView | null | undefined {
  return useBook((book) => readInvoice(book, id), id);
}

/** The latest sold first. */
export function useRememberedItems(): RememberedItem[] | undefined {
  return useBook((book) => book.read(readRememberedItems), 'items');
}

/** Null until this device has a series. */
export function useNextNumber(date: string): string | null | undefined {
  return useBook((book) => book.read((tables) => readNextNumber(tables, date)), date);
}

/** `id` is made when the form opens, so a double tap is one invoice. */
export function issueInvoice(id: string, sale: Sale, draft: string): Promise<Invoice> {
  return commitDraft(draft, async (tx) => keepPartyDetails(tx, await invoices.issueInvoice(tx, id, sale)));
}

export function correctInvoice(id: string, correction: Correction, draft: string): Promise<Invoice> {
  return commitDraft(draft, async (tx) => keepPartyDetails(tx, await corrections.correctInvoice(tx, id, correction)));
}
