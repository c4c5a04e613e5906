import { useMemo, useState } from 'react';
import type { GoodsByOrder } from '../../ledger/bills/fold';
import type { EntryRef } from '../../ledger/kinds/entry';
import { openCopyId, useSession } from '../account/session';
import { anyAttached } from '../files/use-attachments';
import { ownerNames } from '../held/use-authors';
import { ownRequests } from '../held/use-requests';
import { openCheques } from '../cheques/use-cheques';
import { everyRemark } from '../remarks/use-remarks';
import { bookOf } from '../store/device';
import type { LiveQuery } from '../store/live/live-query';
import { FIRST_SCREEN } from '../store/live/use-paged-book';
import { liveQueryOn, useAnswer, useBook } from '../store/open-book';
import { readEntry, readKhata, type EntryView, type KhataLine } from './read-entries';
import { readFolded, readLatestCustomerIds, type LedgerLine } from './read-folded';
import { readLedger } from './read-ledger';

export type { EntryView, KhataLine };

/** Newest first. */
export type Paged<T> = { entries: T[]; hasMore: boolean; loadMore(): void };

/** An account's rows are all in the page, so a longer step would hold up the scrolling. What is read is kept. */
const LINES_AT_ONCE = 30;
/** Long enough for the page to open and take the query over. */
const KEPT_AHEAD_MS = 2000;

const khataQuery = (copyId: string, customerId: string, limit: number, withDeleted: boolean) =>
  liveQueryOn(bookOf(copyId), (book) => book.read((tables) => readKhata(tables, customerId, { limit, withDeleted })));

let ahead: { key: string; query: ReturnType<typeof khataQuery> } | undefined;

/** Has the answer ready for a page that is about to ask. If storage fails, the page's own read will too, and say so. */
function keepAhead(query: LiveQuery<unknown>): Promise<unknown> {
  return new Promise((resolve) => setTimeout(query.subscribe(resolve, resolve).unsubscribe, KEPT_AHEAD_MS));
}

/** Reads all that an account's first screen shows, so that its page is rendered once. Asking again reads nothing more. */
export async function readAccountAhead(customerId: string): Promise<void> {
  const copyId = openCopyId();
  if (!copyId) return;
  const key = `${copyId} ${customerId}`;
  const query = ahead?.key === key ? ahead.query : khataQuery(copyId, customerId, FIRST_SCREEN, false);
  const mine = (ahead = { key, query });
  setTimeout(() => ahead === mine && (ahead = undefined), KEPT_AHEAD_MS);
  const beside = [everyRemark, openCheques, ownRequests, ownerNames, anyAttached].map((shared) => shared(copyId));
  await Promise.all([query, ...beside].map(keepAhead));
}

export function useCustomerEntries(
  customerId: string,
  { withDeleted = false }: { withDeleted?: boolean } = {},
): (Paged<KhataLine> & { complete: boolean; goods: GoodsByOrder }) | undefined {
  const copyId = useSession(openCopyId);
  const key = `${copyId} ${customerId}`;
  const [paging, setPaging] = useState({ key, limit: FIRST_SCREEN });
  const limit = paging.key === key ? paging.limit : FIRST_SCREEN;
  const query = useMemo(() => {
    if (ahead?.key === key && limit === FIRST_SCREEN && !withDeleted) return ahead.query;
    return copyId ? khataQuery(copyId, customerId, limit, withDeleted) : undefined;
  }, [key, copyId, customerId, limit, withDeleted]);
  const page = useAnswer(query, key);

  return useMemo(() => {
    if (!page) return undefined;
    // From what is shown, so that asking again before the answer has come asks for no more.
    const wanted = {
      key,
      limit: Math.max(LINES_AT_ONCE, page.entries.length + Math.min(page.entries.length, LINES_AT_ONCE)),
    };
    const grow = (current: typeof wanted) => (current.key === key && current.limit >= wanted.limit ? current : wanted);
    return { ...page, loadMore: () => void (page.hasMore && setPaging(grow)) };
  }, [page, key]);
}

export function useRecentEntries(count: number): EntryView[] | undefined {
  return useBook(async (book) => (await readLedger(book, {}, count)).entries, 'recent', [count]);
}

export function useRecentLines(count: number): LedgerLine[] | undefined {
  return useBook(async (book) => (await readFolded(book, {}, count)).entries, 'recent', [count]);
}

/** See `readLatestCustomerIds`. With no date it reads nothing. */
export function useLatestCustomerIds(from: string | null, count: number): string[] | undefined {
  return useBook(from ? (book) => readLatestCustomerIds(book, from, count) : undefined, `from ${from}`, [count]);
}

/** Null if there is no such entry. */
export function useEntry(entry: EntryRef): EntryView | null | undefined {
  return useBook((book) => book.read((tables) => readEntry(tables, entry)), entry.id);
}
