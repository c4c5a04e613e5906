import type { Period } from '../../ledger/customers/statement';
import type { Customer } from '../../ledger/kinds/customer';
import { getOrAdd } from '../../ledger/maps';
import type { CustomerView } from '../customers/read-customers';
import { currentBook, useBook } from '../store/open-book';
import { sharedQuery, useSharedQuery } from '../store/shared-query';
import { readAsking, readOwedSince, readRound, type Asked } from './read-debts';
import { readStatement, readStatementSums } from './read-statement';

const roundOf = (today: string) => sharedQuery((book) => readRound(book, today));
const rounds = new Map<string, ReturnType<typeof roundOf>>();

/** Null until a first sync has ended. It is shared, so Collect opens with what the dashboard has worked out. */
export function useRound(today: string) {
  return useSharedQuery(getOrAdd(rounds, today, roundOf));
}

/** A customer with what the round would ask them for. Undefined while that loads, and null if it needs a first sync. */
export function useAsked(customer: CustomerView, today: string): Asked | null | undefined {
  const asking = useBook((book) => readAsking(book, customer.id, today), `asking ${customer.id} ${today}`);
  return asking && { ...customer, ...asking };
}

/** See `readOwedSince`. They are read together, since each would go through the same months. */
export function useOwedSince(customerIds: string[], since = '') {
  return useBook((book) => readOwedSince(book, customerIds, since), `owed since ${since}`, [customerIds.join()]);
}

/** Null until a first sync has ended, and with no period. */
export function useStatementSums(customerId: string, period: Period | undefined) {
  return useBook(
    async (book) => (period ? await readStatementSums(book, customerId, period) : null),
    JSON.stringify([customerId, period]),
  );
}

export const loadStatement = (customer: Customer, period: Period) => readStatement(currentBook(), customer, period);
