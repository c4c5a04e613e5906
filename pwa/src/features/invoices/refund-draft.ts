import type { Money, PaidMode } from '../../ledger/invoices/invoice';
import type { Settlement } from '../../ledger/invoices/settlement';
import { parseOptionalRupees } from '../../ledger/money/money';

/** Until an amount is typed, it follows what was overpaid. */
export type RefundDraft = { amount?: string; mode: PaidMode };

/** Money goes back the way that it last came. */
export function blankRefund({ shares }: Settlement, otherwise: PaidMode): RefundDraft {
  const last = shares.findLast(({ entry }) => entry.type === 'income' && entry.mode !== 'credit');
  return { mode: (last?.entry.mode as PaidMode | undefined) ?? otherwise };
}

export function refundIn({ amount, mode }: RefundDraft, overpaidPaise: number): Money {
  return { amountPaise: amount === undefined ? overpaidPaise : (parseOptionalRupees(amount) ?? NaN), mode };
}
