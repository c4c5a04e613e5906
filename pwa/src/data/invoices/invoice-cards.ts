// What the list shows of each invoice, packed by day, so that a search reads no invoice itself.
import { cardOf, type InvoiceCard } from '../../ledger/invoices/card';
import type { Invoice } from '../../ledger/invoices/invoice';
import type { Overlay } from '../store/overlay';
import type { InvoiceDay, Tables } from '../store/tables';

/** An invoice's date never changes, so its card is always in the same record. */
export async function writeCards(tables: Tables, invoices: Invoice[]): Promise<void> {
  const dates = [...new Set(invoices.map(({ date }) => date))];
  const stored = await tables.invoiceDays.bulkGet(dates);
  const days = new Map(dates.map((date, index) => [date, stored[index] ?? { date, cards: {} }]));
  for (const invoice of invoices) (days.get(invoice.date) as InvoiceDay).cards[invoice.id] = cardOf(invoice);
  await tables.invoiceDays.bulkPut([...days.values()]);
}

export async function readConfirmedCards(tables: Tables, month: string): Promise<InvoiceCard[]> {
  const days = await tables.invoiceDays.where('date').between(month, `${month}-32`).toArray();
  return days.flatMap(({ cards }) => Object.values(cards));
}

export async function readCards(tables: Tables, overlay: Overlay, month: string): Promise<InvoiceCard[]> {
  const touched = [...overlay.invoices.values()].filter(({ date }) => date.startsWith(month));
  const confirmed = await readConfirmedCards(tables, month);
  return confirmed.filter(({ id }) => !overlay.invoices.has(id)).concat(touched.map(cardOf));
}
