// What belongs to this browser rather than to one shop. The service worker reads it too, so nothing here needs a page.
import Dexie, { type Table } from 'dexie';
import { systemClock, within } from '../../../../sync/client/clock';
import { SyncClient } from '../../../../sync/client/client';
import { getOrAdd } from '../../ledger/maps';
import { Book } from './book';
import { syncStoreOf } from '../sync/sync-store';
import { transportFor, type Credentials } from '../http/http';
import { newId } from './ids';

type DeviceTables = {
  /** A copy of the token, since a service worker cannot read localStorage. */
  signIn: Table<{ shopId: string; token: string }, 'current'>;
  /** The shops that have a copy here. */
  books: Table<{ shopId: string }, string>;
};

export const device = new Dexie('bahi-device', { chromeTransactionDurability: 'strict', cache: 'disabled' }) as Dexie &
  DeviceTables;
device.version(1).stores({ signIn: '', books: 'shopId' });

const books = new Map<string, Book>();

export function bookOf(shopId: string): Book {
  return getOrAdd(books, shopId, () => new Book(shopId, { now: systemClock.now, newId }));
}

/** Removes a book that has been emptied. A frozen tab can hold up the deletion, so that is not waited for long. */
export async function removeBook(shopId: string): Promise<void> {
  // First, or a live list of copies would open the database again.
  await device.books.delete(shopId);
  await within(systemClock, 2000, () => bookOf(shopId).db.delete({ disableAutoOpen: false }));
}

export function clientFor(book: Book, credentials: Credentials): SyncClient {
  const transport = transportFor(credentials);
  return new SyncClient({ store: syncStoreOf(book), transport, clock: systemClock, random: Math.random });
}
