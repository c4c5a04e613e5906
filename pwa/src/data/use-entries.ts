import { useMemo } from 'react';
import type { Totals } from '../ledger/balance';
import type { EntryRef } from '../ledger/rows';
import { readEntry, readKhata, type EntryView, type KhataLine } from './book/read-entries';
import { readLedger, readLedgerTotals, type LedgerFilter } from './book/read-ledger';
import { useBook, usePagedBook } from './open-book';

export type { EntryRef, EntryView, KhataLine, LedgerFilter };

/** Newest first. */
export type Paged<T> = { entries: T[]; hasMore: boolean; loadMore(): void };

export function useCustomerEntries(
  customerId: string,
  { withDeleted = false }: { withDeleted?: boolean } = {},
): Paged<KhataLine> | undefined {
  return usePagedBook(
    (book, limit) => book.read((tables) => readKhata(tables, customerId, { limit, withDeleted })),
    customerId,
    [withDeleted],
  );
}

/** `totals` cover everything that matches. They are null while being counted, and until a first sync has ended. */
export function useLedger(filter: LedgerFilter = {}): (Paged<EntryView> & { totals: Totals | null }) | undefined {
  const { from, to, withDeleted, matches } = filter;
  const steady = useMemo(() => ({ from, to, withDeleted, matches }), [from, to, withDeleted, matches]);
  const page = usePagedBook(
    async (book, limit) => ({ ...(await readLedger(book, steady, limit)), filter: steady }),
    'ledger',
    [steady],
  );
  const counted = useBook(
    async (book) => ({ totals: await readLedgerTotals(book, steady), filter: steady }),
    'ledger',
    [steady],
  );
  // The two answers come apart, and one filter's totals must not show above another's list.
  return useMemo(
    () => page && { ...page, totals: counted?.filter === page.filter ? counted.totals : null },
    [page, counted],
  );
}

export function useRecentEntries(count: number): EntryView[] | undefined {
  return useBook(async (book) => (await readLedger(book, {}, count)).entries, 'recent', [count]);
}

/** Null if there is no such entry. */
export function useEntry(entry: EntryRef): EntryView | null | undefined {
  return useBook((book) => book.read((tables) => readEntry(tables, entry)), entry.id);
}
