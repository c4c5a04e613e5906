import type { Entry } from './rows';

type Credit = Pick<Entry, 'type' | 'amountPaise' | 'date'>;

/**
 * The date of the oldest credit that is not fully paid. Payments settle the oldest credit first, so what is due is
 * made up of the newest ones, and the rest need not be read. Null if `newestFirst` does not reach back far enough.
 */
export function owedSince(duePaise: number, newestFirst: Credit[]): string | null {
  let unplaced = duePaise;
  for (const { type, amountPaise, date } of newestFirst) {
    if (type !== 'expense') continue;
    unplaced -= amountPaise;
    if (unplaced <= 0) return date;
  }
  return null;
}
