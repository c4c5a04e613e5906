import type { RoundGroup } from '../ledger/round';
import type { Entry } from '../ledger/rows';
import { readOverlay } from './book/overlay';
import { isWhole } from './book/read-balances';
import type { CustomerView } from './book/read-customers';
import { readOwedSince, readRound, type OwedSince } from './book/read-debts';
import { findCustomerEntries } from './book/read-entries';
import type { Tables } from './book/tables';
import { useBook } from './open-book';

/** Null until a first sync has ended. */
export function useRound(today: string): Record<RoundGroup, CustomerView[]> | null | undefined {
  return useBook((book) => readRound(book, today), 'round', [today]);
}

/** Null if nothing is due, or until a first sync has ended. */
export function useOwedSince(customerId: string): OwedSince | null | undefined {
  return useBook((book) => readOwedSince(book, customerId), customerId);
}

/** All of a customer's entries that stand, oldest first. Null until a first sync has ended. */
export function useWholeAccount(customerId: string): Entry[] | null | undefined {
  const read = async (tables: Tables) =>
    (await isWhole(tables))
      ? (await findCustomerEntries(tables, await readOverlay(tables), customerId, { limit: Infinity })).reverse()
      : null;
  return useBook((book) => book.read(read), customerId);
}
