import { useMemo } from 'react';
import type { Credit } from '../../ledger/invoices/credit-note';
import type { Invoice, Money, RememberedItem } from '../../ledger/invoices/invoice';
import type { Correction } from '../../ledger/invoices/correction';
import type { Sale } from '../../ledger/invoices/sale';
import { discardAttention } from '../attention/answers';
import type { AttentionItem } from '../attention/attention';
import * as corrections from './correct-invoices';
import type { InvoiceCard } from '../../ledger/invoices/card';
import type { WriteTx, SaveOptions } from '../store/queue';
import { readCustomer } from '../customers/read-customers';
import { readInvoice, readInvoiceList } from './read-invoice-list';
import type { InvoiceFilter, InvoiceRow, InvoiceView } from './read-invoice-list';
import { readInvoices } from './read-invoices';
import type { DateRange } from '../reports/read-totals';
import { readRememberedItems } from './remembered-items';
import * as series from './series';
import { editCustomer } from '../customers/write-customers';
import * as invoices from './write-invoices';
import { commit } from '../commands';
import { useBook, usePagedBook } from '../store/open-book';
import type { Paged } from '../entries/use-entries';

export type { InvoiceCard, InvoiceFilter, InvoiceRow, InvoiceView, RememberedItem };

/** Invoices and credit notes, oldest first, cancelled ones too. It is null until a first sync has ended. */
export function useInvoicesBetween({ from, to }: DateRange): Invoice[] | null | undefined {
  return useBook((book) => readInvoices(book, { from, to }), `invoices ${from} ${to}`);
}

export function useInvoiceList({ matches, status }: InvoiceFilter): Paged<InvoiceRow> | undefined {
  const steady = useMemo(() => ({ matches, status }), [matches, status]);
  return usePagedBook((book, limit) => readInvoiceList(book, steady, limit), 'invoices', [steady]);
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
  return useBook((book) => book.read((tables) => series.readNextNumber(tables, date)), date);
}

/** A customer who had no GSTIN keeps the one typed. */
async function keepGstin(tx: WriteTx, invoice: Invoice): Promise<Invoice> {
  const { gstin } = invoice.buyer;
  const customer = gstin ? await readCustomer(tx.tables, invoice.customerId) : null;
  if (customer?.gstin === '') await editCustomer(tx, customer.id, { gstin });
  return invoice;
}

/** `id` is made when the form opens, so a double tap is one invoice. */
export function issueInvoice(id: string, sale: Sale, options?: SaveOptions): Promise<Invoice> {
  return commit(async (tx) => keepGstin(tx, await invoices.issueInvoice(tx, id, sale)), options);
}

export function correctInvoice(id: string, correction: Correction, options?: SaveOptions): Promise<Invoice> {
  return commit(async (tx) => keepGstin(tx, await corrections.correctInvoice(tx, id, correction)), options);
}

/** Lets another device's correction of an invoice stand, in place of the one under Needs attention. */
export function giveUpCorrection(item: AttentionItem, reason: string): Promise<void> {
  return commit(async (tx) => {
    if (await tx.tables.attention.get(item.id)) await corrections.fileAsCancelled(tx, item, reason);
    await discardAttention(tx, item.id);
  });
}

export function payInvoice(
  id: string,
  invoiceId: string,
  money: Money,
  date: string,
  options?: SaveOptions,
): Promise<void> {
  return commit((tx) => corrections.payInvoice(tx, id, invoiceId, money, date), options);
}

export function refundInvoice(id: string, invoiceId: string, refund: Money, options?: SaveOptions): Promise<void> {
  return commit((tx) => corrections.refundInvoice(tx, id, invoiceId, refund), options);
}

export function issueCreditNote(
  id: string,
  invoiceId: string,
  credit: Credit,
  options?: SaveOptions,
): Promise<Invoice> {
  return commit((tx) => invoices.issueCreditNote(tx, id, invoiceId, credit), options);
}

export function cancelInvoice(
  id: string,
  reason: string,
  how: corrections.Cancellation,
  options?: SaveOptions,
): Promise<Invoice> {
  return commit((tx) => corrections.cancelInvoice(tx, id, reason, how), options);
}

export function nameSeries(name: string): Promise<void> {
  return commit((tx) => series.nameSeries(tx, name));
}
