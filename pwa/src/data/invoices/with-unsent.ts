import type { Invoice } from '../../ledger/invoices/invoice';
import { oldestFirst } from '../../ledger/kinds/rows';

/** Some confirmed invoices or purchases, with the wanted ones that the outbox has `touched` laid over. Oldest first. */
export function withUnsent<B extends Invoice>(
  confirmed: B[],
  touched: ReadonlyMap<string, B>,
  isWanted: (bill: B) => boolean,
): B[] {
  const untouched = confirmed.filter(({ id }) => !touched.has(id));
  return untouched.concat([...touched.values()].filter(isWanted)).sort(oldestFirst);
}
