import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { BahiError } from '../../ledger/bahi-error';
import { memoised } from '../../ledger/maps';
import type { Book } from './book';
import { warmCaches } from '../customers/read-customers';
import { bookOf } from './device';
import { LiveQuery } from './live/live-query';
import { readHeldChanges, readHeldOffers, readRefusals } from './small-tables';
import { readMeta, type Tables } from './tables';
import { copyIdOf, openCopyId, useSession } from '../account/session';

/** The book of whoever signed in last. A save still works if the token has just expired under an open form. */
export function currentBook(): Book {
  const { user } = useSession.getState();
  if (!user) throw new BahiError('unauthorized');
  return bookOf(copyIdOf(user));
}

const EVERYDAY_FACTS = [
  'balances',
  'sync',
  'profile',
  'heldCount',
  'hasStaff',
  'links',
  'answeredMoves',
  'scripts',
  'closed',
  'lastTypedAt',
  'unsentFiles',
] as const;

const readEverydayParts = (tables: Tables) =>
  Promise.all([
    warmCaches(tables),
    ...[readRefusals, readHeldChanges, readHeldOffers].map((read) => read(tables)),
    ...EVERYDAY_FACTS.map((name) => readMeta(tables, name)),
  ]);

/**
 * One transaction at a start brings into memory what the first screen and a save read, and every query waits for it. If
 * storage fails here, it fails again for the query, which reports it.
 */
export const opened = memoised((book: Book) =>
  book.read(async (tables) => void (await readEverydayParts(tables))).catch(() => null),
);

export function liveQueryOn<T>(book: Book, query: (book: Book) => Promise<T>): LiveQuery<T> {
  return new LiveQuery(book, async (observed) => (await opened(book), await query(observed)));
}

type Outcome<T> = { key: unknown; value: T } | { key: unknown; cause: unknown };

/** A live query's answer. While a new query loads, the last one's stays, if their `key` is the same. */
export function useAnswer<T>(query: LiveQuery<T> | undefined, key: unknown): T | undefined {
  const [outcome, setOutcome] = useState<Outcome<T> | undefined>(query?.latest && { key, value: query.latest.value });
  const shown = useRef(outcome);
  // Before the paint, so that storage works while the page is laid out.
  useLayoutEffect(() => {
    function show(next: Outcome<T>) {
      const last = shown.current;
      const isShown = last?.key === next.key && last && 'value' in last && 'value' in next && last.value === next.value;
      if (!isShown) setOutcome((shown.current = next));
    }
    return query?.subscribe(
      (value) => show({ key, value }),
      (cause) => show({ key, cause }),
    ).unsubscribe;
  }, [query, key]);
  if (!query) return undefined;
  if (!outcome || outcome.key !== key) return query.latest?.value;
  if ('cause' in outcome) throw outcome.cause;
  return outcome.value;
}

/**
 * A live query on the signed-in book; undefined while it loads. When `subject` changes it loads afresh, so one
 * customer's figures never show under another's name. When only `deps` change, the last answer stays meanwhile.
 * With no query it reads nothing, and stays undefined.
 */
export function useBook<T>(
  query: ((book: Book) => Promise<T>) | undefined,
  subject: string,
  deps: unknown[] = [],
): T | undefined {
  const copyId = useSession(openCopyId);
  const [key, isAsked] = [`${copyId} ${subject}`, query !== undefined];
  const start = () => (copyId && query ? liveQueryOn(bookOf(copyId), query) : undefined);
  // oxlint-disable-next-line react-hooks/exhaustive-deps, react/use-memo -- the caller lists what its query depends on.
  const live = useMemo(start, [key, isAsked, ...deps]);
  return useAnswer(live, key);
}
