// What belongs to this browser rather than to one shop. The service worker reads it too, so nothing here needs a page.
import Dexie, { type Table } from 'dexie';
import { systemClock } from '../../../sync/client/clock';
import { SyncClient } from '../../../sync/client/client';
import { Book } from './book/book';
import { syncStoreOf } from './book/sync-store';
import { transportFor, type Credentials } from './http';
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
  const book = books.get(shopId) ?? new Book(shopId, { now: systemClock.now, newId });
  books.set(shopId, book);
  return book;
}

export async function deleteBook(shopId: string): Promise<void> {
  await bookOf(shopId).db.delete({ disableAutoOpen: false });
  await device.books.delete(shopId);
}

export function clientFor(book: Book, credentials: Credentials): SyncClient {
  const transport = transportFor(credentials);
  return new SyncClient({ store: syncStoreOf(book), transport, clock: systemClock, random: Math.random });
}
