// A query on the signed-in book that several parts of a screen share.
import { useObservable } from 'dexie-react-hooks';
import type { Book } from './book';
import { bookOf } from './device';
import { SharedLiveQuery } from './shared-live-query';
import { opened } from './open-book';
import { signedInUser, useSession } from '../account/session';

type Answer<T> = { shopId: string; value: T };

export class SharedQuery<T> {
  #query: (book: Book) => Promise<T>;
  #byShop = new Map<string, SharedLiveQuery<Answer<T>>>();

  constructor(query: (book: Book) => Promise<T>) {
    this.#query = query;
  }

  of(shopId: string): SharedLiveQuery<Answer<T>> {
    const ask = async () => {
      const book = bookOf(shopId);
      await opened(book);
      return { shopId, value: await this.#query(book) };
    };
    if (!this.#byShop.has(shopId)) this.#byShop.set(shopId, new SharedLiveQuery<Answer<T>>(ask));
    return this.#byShop.get(shopId)!;
  }
}

const SIGNED_OUT = { hasValue: () => false, subscribe: () => ({ unsubscribe: () => null }) };

/** The answer for the signed-in book; undefined while it loads. */
export function useSharedQuery<T>(query: SharedQuery<T>): T | undefined {
  const shopId = useSession((session) => signedInUser(session)?.shopId);
  const answer = useObservable<Answer<T>>(() => (shopId ? query.of(shopId) : SIGNED_OUT), [query, shopId]);
  return answer?.shopId === shopId ? answer?.value : undefined;
}
