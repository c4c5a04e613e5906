// Cancelling and correcting, of purchases too. Money that moved stays in the book, once, on the day that it moved.
import { BahiError } from '../../ledger/bahi-error';
import {
  carriedCover,
  enteredWith,
  firstShare,
  heldIfCancelled,
  laterShares,
  paidWith,
  type Correction,
  type Payment,
} from '../../ledger/invoices/correction';
import { cleanInvoiceReason } from '../../ledger/invoices/credit-note';
import { earliestPayment, settledBy } from '../../ledger/invoices/dues';
import { correctedId, correctionId, entryId, moneyFor, paidType, paymentOf } from '../../ledger/invoices/entries';
import { cancellationOf, isCreditNote, type Invoice, type Money } from '../../ledger/invoices/invoice';
import { checkRefund, coverOf, ifWorth, type Share } from '../../ledger/invoices/settlement';
import { commandOf } from '../../ledger/kinds/mutations';
import { codeFor, facing, isPurchase, kindOfBill, writtenBy } from '../../ledger/purchases/purchase';
import { findAccounts } from '../customers/find-customers';
import { findEntry } from '../entries/read-entries';
import { addEntry, deleteEntry, editEntry, restoreEntry } from '../entries/write-entries';
import { readOverlay } from '../store/overlay';
import { queue, queueFor, today, type WriteTx } from '../store/queue';
import type { Refusal } from '../store/tables';
import { requireParents } from '../store/write-rows';
import { addMoney, withdrawDiscount } from './invoice-money';
import { findSettlement } from './read-invoice-settlement';
import { findBill } from './read-invoices';
import { billOf, isRepeat, issue, requireInvoice } from './write-invoices';

export type Cancellation = {
  /** What the document says was paid at once, or refunded, never changed hands. */
  neverPaid?: boolean;
  /** Money that goes back today: to an invoice's buyer, or from a credit note's. */
  refund?: Money;
};

const NO_MONEY: Money = { amountPaise: 0, mode: 'cash' };

async function open(tx: WriteTx, id: string) {
  const overlay = await readOverlay(tx.tables);
  const { invoice, notes } = await requireInvoice(tx, overlay, id);
  const { settlement } = await findSettlement(tx.tables, overlay, invoice, notes);
  return { invoice, settlement, isCredited: notes.some((note) => !note.cancelled) };
}

/** Cancelling strikes out a document's own payment, and this writes it again as an ordinary entry. */
async function keep(tx: WriteTx, invoice: Invoice, { date, ...money }: Payment): Promise<void> {
  const fields = moneyFor(invoice, paidType(invoice), money, date);
  await addMoney(tx, entryId(invoice.id, 'kept'), fields, paymentOf(invoice)?.createdAt);
}

const cancel = (tx: WriteTx, invoice: Invoice, reason: string) =>
  queueFor(tx, invoice, commandOf(kindOfBill(invoice), 'cancel', { id: invoice.id, reason }));

export async function cancelInvoice(
  tx: WriteTx,
  id: string,
  typedReason: string,
  how: Cancellation = {},
): Promise<Invoice> {
  const reason = cleanInvoiceReason(typedReason);
  const { invoice, settlement, isCredited } = await open(tx, id);
  if (invoice.cancelled) return invoice;
  if (isCredited) throw new BahiError(codeFor(invoice, 'invoice_credited'));
  const { neverPaid, refund = NO_MONEY } = how;
  const keptPaise = neverPaid ? 0 : invoice.paidPaise;
  checkRefund(refund.amountPaise, heldIfCancelled(invoice, settlement, neverPaid));

  const cancelled = await cancel(tx, invoice, reason);
  await keep(tx, invoice, { amountPaise: keptPaise, mode: invoice.paidMode, date: invoice.date });
  const entered = neverPaid && enteredWith(invoice, settlement);
  if (entered && !writtenBy(entered)) await deleteEntry(tx, entered, reason);
  const back = isCreditNote(invoice) ? 'income' : 'expense';
  await addMoney(tx, entryId(id, 'back'), moneyFor(invoice, back, refund, today(tx)));
  await withdrawDiscount(tx, invoice, settlement.shares, settlement.discountPaise, reason);
  return cancelled;
}

/** Gives back, today, some of what was paid. `id` is made when the form opens. */
export async function refundInvoice(tx: WriteTx, id: string, invoiceId: string, refund: Money): Promise<void> {
  const { invoice, settlement } = await open(tx, invoiceId);
  if (settlement.shares.some(({ entry }) => entry.id === id)) return;
  if (refund.amountPaise === 0) throw new BahiError('bad_amount', { field: 'refundPaise' });
  checkRefund(refund.amountPaise, ifWorth(settlement, 0).refundablePaise);
  await addMoney(tx, id, moneyFor(invoice, 'expense', refund, today(tx)));
}

/** Takes a payment for an invoice, dated today unless `date` says otherwise. `id` is made when the form opens. */
export async function payInvoice(
  tx: WriteTx,
  id: string,
  invoiceId: string,
  money: Money,
  date = today(tx),
): Promise<void> {
  const { invoice } = await requireInvoice(tx, await readOverlay(tx.tables), invoiceId);
  if (invoice.cancelled) throw new BahiError(codeFor(invoice, 'invoice_cancelled'));
  if (date < earliestPayment(invoice)) throw new BahiError('paid_too_early', { field: 'date' });
  await addEntry(tx, id, moneyFor(invoice, 'income', money, date));
}

/** The fields by which an entry settles `to`, which is of the same kind as `like`. */
function naming(like: Invoice, { id, customerId }: Pick<Invoice, 'id' | 'customerId'>) {
  return isPurchase(like) ? { forPurchase: id, customerId } : { paymentFor: id, customerId };
}

/** Hands what was paid with a cancelled invoice to its correction, as `paid` says that it really was. */
async function restate(tx: WriteTx, invoice: Invoice, copy: Invoice, paid: Payment, reason: string): Promise<void> {
  const own = { amountPaise: invoice.paidPaise, mode: invoice.paidMode, date: invoice.date };
  // As any device would first write it, so that two who differ about it are asked, and it is not entered twice.
  if (paid.amountPaise > 0) await keep(tx, invoice, own.amountPaise > 0 ? own : paid);
  const ref = { ...invoice, id: entryId(invoice.id, 'kept') };
  const existing = await findEntry(tx.tables, await readOverlay(tx.tables), ref);
  if (!existing) return;
  if (paid.amountPaise === 0) return void (await deleteEntry(tx, existing, reason));
  await editEntry(tx, await restoreEntry(tx, existing), { ...paid, ...naming(invoice, copy) });
}

/**
 * Points all that names one invoice at another, and what was paid for it at once on the keypad. Only its `shares` from
 * before the correction tell which that was. No amount, mode or date changes.
 */
async function carryOver(
  tx: WriteTx,
  fromId: string,
  shares: Share[],
  to: Pick<Invoice, 'id' | 'customerId'>,
): Promise<void> {
  const { invoice, settlement } = await open(tx, fromId);
  const wasFor = new Set(shares.flatMap(({ entry }) => (settledBy(entry) === fromId ? entry.id : [])));
  for (const { entry } of [...settlement.shares, ...shares]) {
    const stored = await findEntry(tx.tables, await readOverlay(tx.tables), entry);
    if (!stored || stored.deleted) continue;
    const named = settledBy(facing(invoice, stored));
    if (named ? named === fromId : wasFor.has(entry.id)) await editEntry(tx, stored, naming(invoice, to));
  }
}

/**
 * Cancels an invoice, unless it is cancelled already, and issues the right one with its payments. It is one save, so a
 * copy that is given up has changed nothing.
 */
export async function correctInvoice(tx: WriteTx, id: string, correction: Correction): Promise<Invoice> {
  const reason = cleanInvoiceReason(correction.reason);
  const sale = { ...correction.sale, paidPaise: 0 };
  const overlay = await readOverlay(tx.tables);
  const existing = await findBill(tx.tables, overlay, correctionId(id));
  if (existing && isRepeat(tx, existing, sale)) return existing;
  if (existing) throw new BahiError(codeFor(existing, 'invoice_corrected'));
  const { invoice, settlement, isCredited } = await open(tx, id);
  if (isCreditNote(invoice)) throw new BahiError('bad_value');
  if (isCredited) throw new BahiError(codeFor(invoice, 'invoice_credited'));

  const bill = await billOf(tx, sale);
  const { paid = paidWith(invoice, settlement), more = NO_MONEY, refund = NO_MONEY } = correction;
  const accounts = await findAccounts(tx.tables, overlay);
  const later = laterShares(invoice, settlement, accounts.idOf(bill.customerId) === accounts.idOf(invoice.customerId));
  const cover = carriedCover(later, paid.amountPaise + more.amountPaise);
  const after = ifWorth(cover, bill.totals.payablePaise, refund.amountPaise);
  checkRefund(refund.amountPaise, after.refundablePaise);

  if (!invoice.cancelled) await cancel(tx, invoice, reason);
  if (tx.asksOwner) throw new BahiError('needs_manager');
  const copy = await issue(tx, correctionId(id), bill);
  if (paid.amountPaise > 0 && paid.date < earliestPayment(copy))
    throw new BahiError('paid_too_early', { field: 'date' });
  if (paid.amountPaise > 0 || firstShare(invoice, settlement)) await restate(tx, invoice, copy, paid, reason);
  const leftBehindPaise = settlement.discountPaise - coverOf(later).discountPaise;
  await withdrawDiscount(tx, invoice, settlement.shares, leftBehindPaise + after.needlessDiscountPaise, reason);
  await carryOver(tx, id, settlement.shares, copy);
  await addMoney(tx, entryId(copy.id, 'atIssue'), moneyFor(copy, 'income', more, today(tx)));
  await addMoney(tx, entryId(copy.id, 'backAtIssue'), moneyFor(copy, 'expense', refund, today(tx)));
  return copy;
}

/** Sends an item from Needs attention again, as it was printed and with the number that it has. */
export async function resendInvoice(tx: WriteTx, refusal: Refusal, current: Invoice | null): Promise<void> {
  const { kind, rowId, at, code, source, action, invoice, copy } = refusal;
  if (action === 'cancel') {
    return void (await queue(tx, commandOf(kind, 'cancel', { id: rowId, reason: refusal.reason })));
  }
  // A clash is about invoices that the book has; and one made at the same instant is this one, come by another phone.
  if (!invoice || source === 'clash' || (code === 'id_clash' && current?.createdAt === at)) return;
  const overlay = await readOverlay(tx.tables);
  await requireParents(tx.tables, overlay, kind, invoice);
  let id = rowId;
  if (code === 'id_clash') {
    const corrected = current && (await findBill(tx.tables, overlay, correctedId(rowId)));
    const why = corrected && cancellationOf(corrected)?.why;
    id = why ? await supersede(tx, rowId, invoice.customerId, why) : tx.book.environment.newId();
  }
  await queue(tx, commandOf(kind, 'add', { id, fields: invoice }), { at });
  const reason = copy && cancellationOf(copy as Invoice)?.why;
  if (reason) await queue(tx, commandOf(kind, 'cancel', { id, reason }));
}

/** Makes way for this device's correction where another device's reached the book first, and returns its new id. */
async function supersede(tx: WriteTx, id: string, customerId: string, reason: string): Promise<string> {
  const next = correctionId(id);
  if (await findBill(tx.tables, await readOverlay(tx.tables), next)) {
    return await supersede(tx, next, customerId, reason);
  }
  const { invoice, settlement, isCredited } = await open(tx, id);
  if (isCredited) throw new BahiError(codeFor(invoice, 'invoice_credited'));
  if (!invoice.cancelled) await cancel(tx, invoice, reason);
  await carryOver(tx, id, settlement.shares, { id: next, customerId });
  return next;
}

/** Files a correction that gave way to another device's as cancelled, so that its series has no gap. A purchase has no series. */
export async function fileAsCancelled(tx: WriteTx, { kind, invoice, at }: Refusal, reason: string): Promise<void> {
  if (!invoice || isPurchase(invoice)) return;
  const id = tx.book.environment.newId();
  await queue(tx, commandOf(kind, 'add', { id, fields: invoice }), { at });
  await queue(tx, commandOf(kind, 'cancel', { id, reason: cleanInvoiceReason(reason) }));
}
