import type { Entry } from '../../ledger/kinds/entry';
import { isCopyComplete } from '../customers/read-balances';
import { findCustomerEntries } from '../entries/read-entries';
import { useBook } from '../store/open-book';
import { readOverlay } from '../store/overlay';
import type { Tables } from '../store/tables';
import { readOwedSince, readRound, type OwedSince } from './read-debts';

/** Null until a first sync has ended. */
export function useRound(today: string) {
  return useBook((book) => readRound(book, today), 'round', [today]);
}

/** Null if nothing is due, or until a first sync has ended. */
export function useOwedSince(customerId: string): OwedSince | null | undefined {
  return useBook((book) => readOwedSince(book, customerId), customerId);
}

/** All of a customer's entries that stand, oldest first. Null until a first sync has ended. */
export function useAllEntriesOf(customerId: string): Entry[] | null | undefined {
  const read = async (tables: Tables) =>
    (await isCopyComplete(tables))
      ? (await findCustomerEntries(tables, await readOverlay(tables), customerId, { limit: Infinity })).reverse()
      : null;
  return useBook((book) => book.read(read), customerId);
}
