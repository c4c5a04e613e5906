import { t } from 'i18next';
import { standingOf } from '../ledger/customer-order';
import { isDiscount } from '../ledger/discount';
import { formatRupees } from '../ledger/money';
import type { CustomerKind, Entry, EntryType } from '../ledger/rows';

/** The shop's word for a type of entry, which is also the name of its colour. */
export function directionOf(type: EntryType): 'given' | 'received' {
  return type === 'expense' ? 'given' : 'received';
}

/** `Given ₹85` */
export function entryText(entry: Pick<Entry, 'type' | 'amountPaise'>): string {
  const what = isDiscount(entry) ? 'discount' : directionOf(entry.type);
  return t(`money.entry.${what}`, { amount: formatRupees(entry.amountPaise) });
}

/** A balance in words: to the `owner`, beside an entry as its `running` balance, or in a `message` to the customer. */
export function balanceText(voice: 'owner' | 'running' | 'message', duePaise: number, kind: CustomerKind): string {
  return t(`money.${voice}.${standingOf(duePaise, kind)}`, { amount: formatRupees(Math.abs(duePaise)) });
}
