import type { IndexableTypeArray } from 'dexie';
import type { Book } from '../../../pwa/src/data/store/book';
import { itemsIn } from '../../../pwa/src/data/store/buckets';
import { entriesIn } from '../../../pwa/src/data/store/pages';
import type { BookItem, Bucket, Refusal, StoredPage } from '../../../pwa/src/data/store/tables';
import { Holdings } from '../model/holdings';

/** Everything in a device's storage, by table. */
export type Image = Record<string, { keys: IndexableTypeArray; values: unknown[] }>;

export function takeImage(book: Book): Promise<Image> {
  return book.read(async () => {
    const image: Image = {};
    for (const table of book.db.tables) {
      image[table.name] = { keys: await table.toCollection().primaryKeys(), values: await table.toArray() };
    }
    return image;
  });
}

/** The book must be empty. */
export function writeImage(book: Book, image: Image): Promise<void> {
  return book.write(async () => {
    for (const [name, { keys, values }] of Object.entries(image)) {
      const table = book.db.table<unknown, unknown>(name);
      await (table.schema.primKey.keyPath ? table.bulkPut(values) : table.bulkPut(values, keys));
    }
  });
}

/** `watched` only repeats rows that are stored elsewhere, and nothing is ever sent from it. */
export function holdingsOf({
  outbox,
  attention,
  watched: _watched,
  pages,
  customers,
  reports,
  ...rows
}: Image): Holdings {
  const holdings = new Holdings();
  for (const { mutation } of (outbox?.values ?? []) as BookItem[]) holdings.ids.add(mutation.id);
  for (const item of (attention?.values ?? []) as Refusal[]) holdings.addAttention(item);
  holdings.addRowsIn([rows, pages?.values.map((page) => entriesIn(page as StoredPage))]);
  holdings.addRowsIn(
    [customers, reports].map((table) => table?.values.map((held) => itemsIn(held as Bucket<unknown>))),
  );
  return holdings;
}
