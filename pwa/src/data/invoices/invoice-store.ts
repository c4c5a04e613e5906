import { monthOf } from '../../ledger/dates';
import { cardOf } from '../../ledger/invoices/card';
import { isOverCredited } from '../../ledger/invoices/credit-note';
import type { Invoice } from '../../ledger/invoices/invoice';
import type { Checksum } from '../../ledger/kinds/checksum';
import { indexBills } from '../stock/index-bills';
import type { RowStore } from '../store/row-store';
import { readMeta, type Tables } from '../store/tables';
import { billsToCheck, warnOfClash } from './clash-warnings';
import { readConfirmedCards, writeCards } from './invoice-cards';
import { findInvoice, readInvoicesBetween } from './read-invoices';
import { rememberItems } from './remembered-items';

export const invoiceStore: RowStore<Invoice> = {
  put: storeInvoices,
  async clear(tables) {
    for (const name of ['invoices', 'invoiceDays', 'goods'] as const) await tables[name].clear();
  },
  find: findInvoice,
  list: (tables, overlay) => readInvoicesBetween(tables, overlay, {}),
  readAfter: async (tables, key, count) =>
    (await tables.invoices.where('id').above(key).limit(count).toArray()).map((row) => ({ key: row.id, row })),
  async audit(book, sum) {
    const days = await book.read((tables) => tables.invoiceDays.toCollection().primaryKeys());
    for (const month of new Set(days.map(monthOf))) {
      if (!(await book.read((tables) => auditMonth(tables, month, sum)))) return false;
    }
    return sum.rows === (await book.read((tables) => tables.invoices.count()));
  },
};

async function storeInvoices(tables: Tables, invoices: Invoice[]): Promise<void> {
  const { sent, checked } = await billsToCheck(tables, invoices);
  const stored = await tables.invoices.bulkGet(checked.map(({ id }) => id));
  await tables.invoices.bulkPut(invoices);
  await writeCards(tables, invoices);
  await rememberItems(tables, invoices);
  await indexBills(tables, 'invoice', invoices, stored);
  const news = checked.filter(({ cancelled }, index) => stored[index]?.cancelled !== cancelled);
  await Promise.all(news.map((invoice) => checkNumber(tables, invoice, sent.has(invoice.id))));
  const credited = news.filter(({ againstId, cancelled }) => againstId || cancelled);
  await Promise.all(credited.map(({ id, againstId }) => checkCredits(tables, againstId || id)));
}

async function checkNumber(tables: Tables, invoice: Invoice, isOwn: boolean): Promise<void> {
  const twins = await tables.invoices.where('number').equals(invoice.number).toArray();
  if (twins.length < 2) return;
  const isClash = twins.filter(({ cancelled }) => !cancelled).length > 1;
  await warnOfClash(tables, 'number_repeated', invoice.number, isClash && invoice);
  const name = (await readMeta(tables, 'numbering'))?.name;
  if (isOwn && !invoice.cancelled && invoice.number.startsWith(`${name}/`)) await tables.facts.delete('numbering');
}

async function checkCredits(tables: Tables, id: string): Promise<void> {
  const [invoice, notes] = await Promise.all([
    tables.invoices.get(id),
    tables.invoices.where('againstId').equals(id).toArray(),
  ]);
  if (invoice && notes.length > 0)
    await warnOfClash(tables, 'over_credited', id, isOverCredited(invoice, notes) && invoice);
}

/** Adds a month's invoices to `sum`, and says whether their cards agree with them. */
async function auditMonth(tables: Tables, month: string, sum: Checksum): Promise<boolean> {
  const invoices = await tables.invoices.where('date').between(month, `${month}-32`).toArray();
  const cards = new Set((await readConfirmedCards(tables, month)).map((card) => JSON.stringify(card)));
  sum.add(invoices);
  return cards.size === invoices.length && invoices.every((row) => cards.has(JSON.stringify(cardOf(row))));
}
