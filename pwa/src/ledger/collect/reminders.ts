import { effectPaise } from '../entries/balance';
import type { Customer } from '../kinds/customer';
import type { Entry } from '../kinds/entry';
import { compareText } from '../text';

/** When the customer's reminder date was last set. */
export function reminderSetAt({ history, createdAt }: Customer): string {
  return history?.findLast(({ old }) => old && 'reminderDate' in old)?.at ?? createdAt;
}

/**
 * A reminder is for one debt. It lapses once an entry typed after it clears that debt, or begins a new one after its
 * date. `typedSince` are those entries, and `duePaise` is the balance now.
 */
export function hasReminderLapsed({ kind, reminderDate }: Customer, duePaise: number, typedSince: Entry[]): boolean {
  const sign = kind === 'supplier' ? -1 : 1;
  let after = sign * duePaise;
  for (const entry of typedSince.toSorted((a, b) => compareText(b.createdAt, a.createdAt))) {
    const before = after - sign * effectPaise(entry);
    if (before > 0 ? after <= 0 : after > 0 && entry.date > reminderDate) return true;
    after = before;
  }
  return false;
}
