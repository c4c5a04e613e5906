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
 * date. `typedSince` are those entries, and `duePaise` is the balance now. Entries of one instant and one date, as an
 * import's are, have no order, so they count as one.
 */
export function hasReminderLapsed({ kind, reminderDate }: Customer, duePaise: number, typedSince: Entry[]): boolean {
  const sign = kind === 'supplier' ? -1 : 1;
  const effects = new Map<string, number>();
  for (const entry of typedSince) {
    const step = `${entry.createdAt} ${entry.date}`;
    effects.set(step, (effects.get(step) ?? 0) + effectPaise(entry));
  }
  let after = sign * duePaise;
  for (const [step, effect] of [...effects].sort(([a], [b]) => compareText(b, a))) {
    const [, date = ''] = step.split(' ');
    const before = after - sign * effect;
    if (before > 0 ? after <= 0 : after > 0 && date > reminderDate) return true;
    after = before;
  }
  return false;
}
