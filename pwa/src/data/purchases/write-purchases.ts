// Paying, returning, cancelling and correcting are the commands of `../invoices`, which take a purchase's id too.
import { entryId, moneyFor } from '../../ledger/invoices/entries';
import { purchaseFor, type Buying } from '../../ledger/purchases/buying';
import type { Purchase } from '../../ledger/purchases/purchase';
import { addMoney } from '../invoices/invoice-money';
import { issueInvoice } from '../invoices/write-invoices';
import { today, type WriteTx } from '../store/queue';

/**
 * `id` is made when the form opens, so a double tap is one purchase. A bill often comes days after its date, and
 * `paidToday` then puts its payment in today's drawer.
 */
export async function recordPurchase(tx: WriteTx, id: string, buying: Buying, paidToday = false): Promise<Purchase> {
  if (!paidToday) return (await issueInvoice(tx, id, buying)) as Purchase;
  const { paidPaise: amountPaise, paidMode: mode } = purchaseFor(buying);
  const purchase = (await issueInvoice(tx, id, { ...buying, paidPaise: 0 })) as Purchase;
  await addMoney(tx, entryId(purchase.id, 'atIssue'), moneyFor(purchase, 'income', { amountPaise, mode }, today(tx)));
  return purchase;
}
