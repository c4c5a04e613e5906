import { t } from 'i18next';
import { standingOf } from '../ledger/customer-order';
import { formatRupees } from '../ledger/money';
import type { CustomerKind, Entry, EntryType } from '../ledger/rows';

/** The shop's word for a type of entry, which is also the name of its colour. */
export function directionOf(type: EntryType): 'given' | 'received' {
  return type === 'expense' ? 'given' : 'received';
}

/** `Given ₹85` */
export function entryText({ type, amountPaise }: Pick<Entry, 'type' | 'amountPaise'>): string {
  return t(`money.entry.${directionOf(type)}`, { amount: formatRupees(amountPaise) });
}

/** A balance in words: to the `owner`, beside an entry as its `running` balance, or in a `message` to the customer. */
export function balanceText(voice: 'owner' | 'running' | 'message', duePaise: number, kind: CustomerKind): string {
  return t(`money.${voice}.${standingOf(duePaise, kind)}`, { amount: formatRupees(Math.abs(duePaise)) });
}
