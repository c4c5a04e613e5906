// A purchase goes through these too, as its supplier's invoice.
import { BahiError } from '../../ledger/bahi-error';
import { isId } from '../../ledger/identifiers';
import { creditNoteFor, type Credit } from '../../ledger/invoices/credit-note';
import { entryId, moneyFor, paidType } from '../../ledger/invoices/entries';
import { worthPaise, type Invoice, type InvoiceFields } from '../../ledger/invoices/invoice';
import { billFor, dealerOf, sellerOf, usualDueDate, type Sale, type Unnumbered } from '../../ledger/invoices/sale';
import { checkRefund, ifWorth } from '../../ledger/invoices/settlement';
import { textOf } from '../../ledger/kinds/checksum';
import { commandOf } from '../../ledger/kinds/mutations';
import { purchaseFor, type Buying } from '../../ledger/purchases/buying';
import { isPurchase, kindOfBill } from '../../ledger/purchases/purchase';
import { findAccounts } from '../customers/find-customers';
import { readUser } from '../profile/read-profile';
import { findLastAsked } from '../store/beyond-role';
import { siblingId } from '../store/ids';
import { readOverlay, type Overlay } from '../store/overlay';
import { checkPlanHasInvoices } from '../store/plan-checks';
import { queueFor, today, type WriteTx } from '../store/queue';
import { requireParents } from '../store/write-rows';
import { addMoney, withdrawDiscount } from './invoice-money';
import { findSettlement } from './read-invoice-settlement';
import { findBill, findNotes } from './read-invoices';
import { takeNumber } from './series';

/** Issuing the same id and sale again adds nothing. With another sale it is another invoice, with an id of its own. */
export async function issueInvoice(tx: WriteTx, id: string, sale: Sale): Promise<Invoice> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const overlay = await readOverlay(tx.tables);
  const existing = await findBill(tx.tables, overlay, id);
  if (existing) return isRepeat(tx, existing, sale) ? existing : await issueInvoice(tx, siblingId(id, sale), sale);
  return await issue(tx, id, await billOf(tx, sale));
}

/**
 * `id` is made when the form opens, so a double tap is one credit note. Its refund is never more than was paid, and a
 * discount that the invoice no longer needs is taken back.
 */
export async function issueCreditNote(tx: WriteTx, id: string, invoiceId: string, credit: Credit): Promise<Invoice> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const overlay = await readOverlay(tx.tables);
  const { invoice, notes } = await requireInvoice(tx, overlay, invoiceId);
  const existing = notes.find((note) => note.id === id);
  if (existing) return existing;
  const note = creditNoteFor(invoice, notes, credit, today(tx));
  const { settlement } = await findSettlement(tx.tables, overlay, invoice, notes);
  const after = ifWorth(settlement, worthPaise(invoice, notes) - note.totals.payablePaise, note.paidPaise);
  checkRefund(note.paidPaise, after.refundablePaise);
  const issued = await issue(tx, id, note);
  await withdrawDiscount(tx, invoice, settlement.shares, after.needlessDiscountPaise, note.note);
  return issued;
}

const isBuying = (sale: Sale): sale is Buying => isPurchase(sale);

export function isRepeat(tx: WriteTx, existing: Invoice, sale: Sale): boolean {
  const [kind, again] = [kindOfBill(existing), isBuying(sale) ? purchaseFor(sale) : billFor(sale, existing)];
  return textOf(kind, { ...existing, ...asPrinted(tx, again) }) === textOf(kind, existing);
}

/** Prices a sale as this shop would issue it now, or a supplier's bill as they printed it. */
export async function billOf(tx: WriteTx, sale: Sale): Promise<Unnumbered> {
  const shop = await readUser(tx.tables);
  if (!shop) throw new BahiError('unauthorized');
  await checkPlanHasInvoices(tx.tables);
  const overlay = await readOverlay(tx.tables);
  const accounts = await findAccounts(tx.tables, overlay);
  const dueDate = usualDueDate(sale.date, accounts.customers.get(accounts.idOf(sale.customerId)));
  const heading = { dealer: dealerOf(shop), seller: sellerOf(shop), dueDate, terms: shop.billTerms };
  const bill = isBuying(sale) ? purchaseFor(sale) : billFor(sale, heading);
  await requireParents(tx.tables, overlay, kindOfBill(bill), bill);
  return bill;
}

/** A document's own payment has the document's date, so one that is dated ahead has none. */
function asPrinted(tx: WriteTx, document: Unnumbered): Unnumbered {
  return document.date > today(tx) ? { ...document, paidPaise: 0 } : document;
}

async function numberFor(tx: WriteTx, id: string, document: Unnumbered): Promise<string> {
  if ('number' in document) return document.number as string;
  // One that waits for the owner is not in the book, and a second tap must not give it a second number.
  const asked = await findLastAsked(tx.tables, id);
  if (asked?.name === 'invoice.add') return asked.args.fields.number;
  return await takeNumber(tx, await readOverlay(tx.tables), document);
}

export async function issue(tx: WriteTx, id: string, document: Unnumbered): Promise<Invoice> {
  const fields: InvoiceFields = { number: await numberFor(tx, id, document), ...asPrinted(tx, document) };
  const invoice = await queueFor<Invoice>(tx, null, commandOf(kindOfBill(fields), 'add', { id, fields }));
  const money = { amountPaise: document.paidPaise - invoice.paidPaise, mode: document.paidMode };
  await addMoney(tx, entryId(id, 'atIssue'), moneyFor(invoice, paidType(invoice), money, today(tx)));
  return invoice;
}

export async function requireInvoice({ tables }: WriteTx, overlay: Overlay, id: string) {
  const invoice = await findBill(tables, overlay, id);
  if (!invoice) throw new BahiError('invoice_not_found');
  return { invoice, notes: await findNotes(tables, overlay, invoice) };
}
