import type { CustomerKind } from '../kinds/customer';
import type { EntryFields } from '../kinds/entry';
import { meaningOf } from './meaning';

/** How much of a typed discount is more than is owed, and so would become an advance that nobody paid. */
export function excessDiscountPaise(typed: EntryFields, kind: CustomerKind, dueWithoutItPaise: number): number {
  const meaning = meaningOf(typed, kind);
  if (meaning !== 'discount' && meaning !== 'supplierDiscount') return 0;
  const owedPaise = meaning === 'discount' ? dueWithoutItPaise : -dueWithoutItPaise;
  return Math.max(typed.amountPaise - Math.max(owedPaise, 0), 0);
}
