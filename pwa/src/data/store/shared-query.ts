// A query on the signed-in book that several parts of a screen share.
import { useObservable } from 'dexie-react-hooks';
import { memoised } from '../../ledger/maps';
import type { Book } from './book';
import { bookOf } from './device';
import { SharedLiveQuery } from './shared-live-query';
import { opened } from './open-book';
import { signedInUser, useSession } from '../account/session';

type Answer<T> = { shopId: string; value: T };

/** Gives each shop's one live query. */
type SharedQuery<T> = (shopId: string) => SharedLiveQuery<Answer<T>>;

export function sharedQuery<T>(query: (book: Book) => Promise<T>): SharedQuery<T> {
  const ofBook = memoised(
    (book: Book) =>
      new SharedLiveQuery<Answer<T>>(async () => {
        await opened(book);
        return { shopId: book.shopId, value: await query(book) };
      }),
  );
  return (shopId) => ofBook(bookOf(shopId));
}

const SIGNED_OUT = { hasValue: () => false, subscribe: () => ({ unsubscribe: () => null }) };

/** The answer for the signed-in book; undefined while it loads. */
export function useSharedQuery<T>(query: SharedQuery<T>): T | undefined {
  const shopId = useSession((session) => signedInUser(session)?.shopId);
  const answer = useObservable<Answer<T>>(() => (shopId ? query(shopId) : SIGNED_OUT), [query, shopId]);
  return answer?.shopId === shopId ? answer?.value : undefined;
}
