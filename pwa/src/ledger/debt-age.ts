import { DueWalk } from './invoice-dues';
import type { Entry } from './rows';

/**
 * The date of one customer's oldest credit that is not fully paid. What is due is made up of their newest debts, so the
 * rest need not be read. Null if `newestFirst` does not reach back far enough.
 */
export function owedSince(duePaise: number, newestFirst: Entry[]): string | null {
  const customerId = newestFirst[0]?.customerId ?? '';
  const walk = new DueWalk([[customerId, duePaise]]).pass(newestFirst);
  return walk.isSeeking(customerId) ? null : (walk.finish().at(-1)?.entry.date ?? null);
}
