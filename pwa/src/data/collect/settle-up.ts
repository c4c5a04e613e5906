import { BahiError } from '../../ledger/bahi-error';
import { owedPaise } from '../../ledger/entries/balance';
import { DEFAULT_CATEGORY } from '../../ledger/entries/categories';
import { DISCOUNT_CATEGORY } from '../../ledger/entries/meaning';
import type { PaidMode } from '../../ledger/invoices/invoice';
import type { Entry } from '../../ledger/kinds/entry';
import { readCustomer } from '../customers/read-customers';
import { addEntry } from '../entries/write-entries';
import type { WriteTx } from '../store/queue';

export type Settlement = {
  /** Made when the form opens, so that a double tap settles once. */
  ids: { payment: string; discount: string };
  customerId: string;
  mode: PaidMode;
  paidPaise: number;
  discountPaise: number;
};

/** Writes a payment and a discount, either of which may be zero. One save holds both, or neither. */
export async function settleUp(
  tx: WriteTx,
  { ids, customerId, mode, paidPaise, discountPaise }: Settlement,
): Promise<Entry[]> {
  if (paidPaise === 0 && discountPaise === 0) throw new BahiError('bad_amount', { field: 'paid' });
  const isSupplier = (await readCustomer(tx.tables, customerId))?.kind === 'supplier';
  const towardsDebt = { customerId, type: isSupplier ? 'expense' : 'income' } as const;
  const written = [];
  if (paidPaise !== 0) {
    const payment = { ...towardsDebt, category: DEFAULT_CATEGORY, mode, amountPaise: paidPaise };
    written.push(await addEntry(tx, ids.payment, payment));
  }
  if (discountPaise !== 0) {
    const discount = {
      ...towardsDebt,
      category: DISCOUNT_CATEGORY,
      mode: 'credit',
      amountPaise: discountPaise,
    } as const;
    written.push(await addEntry(tx, ids.discount, discount));
    // It would leave an advance of money that was never paid.
    const customer = await readCustomer(tx.tables, customerId);
    if (customer && owedPaise(customer) < 0) throw new BahiError('discount_too_large', { field: 'discount' });
  }
  return written;
}
