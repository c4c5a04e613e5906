import { BahiError } from '../../ledger/bahi-error';
import { textOf } from '../../ledger/kinds/checksum';
import { creditNoteFor, type Credit } from '../../ledger/invoices/credit-note';
import { isId } from '../../ledger/identifiers';
import { worthPaise, type Invoice, type InvoiceFields } from '../../ledger/invoices/invoice';
import { entryId, moneyFor, paidType } from '../../ledger/invoices/entries';
import { checkRefund, ifWorth } from '../../ledger/invoices/settlement';
import { replay, type Command } from '../../ledger/kinds/mutations';
import { hasInvoices } from '../../ledger/plans';
import { billFor, dealerOf, sellerOf, type Sale, type Unnumbered } from '../../ledger/invoices/sale';
import { siblingId } from '../store/ids';
import { addMoney, today, withdrawDiscount } from './invoice-money';
import { readOverlay, type Overlay } from '../store/overlay';
import { queue, type Pen } from '../store/queue';
import { findInvoice, findInvoicesBy } from './read-invoices';
import { readUser } from '../profile/read-profile';
import { findSettlement } from './read-invoice-settlement';
import { takeNumber } from './series';
import { readFact } from '../store/tables';
import { requireCustomer } from '../entries/write-entries';

/** Issuing the same id and sale again adds nothing. With another sale it is another invoice, with an id of its own. */
export async function issueInvoice(pen: Pen, id: string, sale: Sale): Promise<Invoice> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const overlay = await readOverlay(pen.tables);
  const held = await findInvoice(pen.tables, overlay, id);
  if (held) return isRepeat(pen, held, sale) ? held : await issueInvoice(pen, siblingId(id, sale), sale);
  return await issue(pen, id, await billOf(pen, sale));
}

/**
 * `id` is made when the form opens, so a double tap is one credit note. Its refund is never more than was paid, and a
 * discount that the invoice no longer needs is taken back.
 */
export async function issueCreditNote(pen: Pen, id: string, invoiceId: string, credit: Credit): Promise<Invoice> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const overlay = await readOverlay(pen.tables);
  const { invoice, notes } = await requireInvoice(pen, overlay, invoiceId);
  const held = notes.find((note) => note.id === id);
  if (held) return held;
  const note = creditNoteFor(invoice, notes, credit, today(pen));
  const { settlement } = await findSettlement(pen.tables, overlay, invoice, notes);
  const after = ifWorth(settlement, worthPaise(invoice, notes) - note.totals.payablePaise, note.paidPaise);
  checkRefund(note.paidPaise, after.refundablePaise);
  const issued = await issue(pen, id, note);
  await withdrawDiscount(pen, settlement.shares, after.needlessDiscountPaise, note.note);
  return issued;
}

export function isRepeat(pen: Pen, held: Invoice, sale: Sale): boolean {
  return textOf('invoice', { ...held, ...asPrinted(pen, billFor(sale, held)) }) === textOf('invoice', held);
}

/** Prices a sale as this shop would issue it now. */
export async function billOf(pen: Pen, sale: Sale): Promise<Unnumbered> {
  const shop = await readUser(pen.tables);
  if (!shop) throw new BahiError('unauthorized');
  if (shop.plansEnforced && !hasInvoices(shop.plan)) throw new BahiError('plan_limit');
  const bill = billFor(sale, { dealer: dealerOf(shop), seller: sellerOf(shop) });
  await requireCustomer(pen, await readOverlay(pen.tables), bill.customerId);
  return bill;
}

/** A document's own payment has the document's date, so one that is dated ahead has none. */
function asPrinted(pen: Pen, document: Unnumbered): Unnumbered {
  return document.date > today(pen) ? { ...document, paidPaise: 0 } : document;
}

export async function issue(pen: Pen, id: string, document: Unnumbered): Promise<Invoice> {
  const number = await takeNumber(pen, await readOverlay(pen.tables), document);
  const fields: InvoiceFields = { number, ...asPrinted(pen, document) };
  const invoice = await queueFor(pen, null, { name: 'invoice.add', args: { id, fields } });
  const money = { amountPaise: document.paidPaise - invoice.paidPaise, mode: document.paidMode };
  await addMoney(pen, entryId(id, 'atIssue'), moneyFor(invoice, paidType(invoice), money, today(pen)));
  return invoice;
}

export async function queueFor(pen: Pen, invoice: Invoice | null, command: Command): Promise<Invoice> {
  return replay(invoice, await queue(pen, command), (await readFact(pen.tables, 'owner'))?.name ?? '') as Invoice;
}

export async function requireInvoice({ tables }: Pen, overlay: Overlay, id: string) {
  const invoice = await findInvoice(tables, overlay, id);
  if (!invoice) throw new BahiError('invoice_not_found');
  return { invoice, notes: await findInvoicesBy(tables, overlay, 'againstId', id) };
}
