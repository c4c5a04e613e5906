// Small things keyed by id are packed into a few records, since IndexedDB's cost is mostly for each record.
import type { Table } from 'dexie';
import { hashText } from '../../ledger/checksum';
import type { Bucket } from './tables';

type Buckets<T> = Table<Bucket<T>, number>;

const BUCKETS = 32;

function bucketOf(id: string): number {
  return hashText(id) % BUCKETS;
}

export async function readItem<T>(table: Buckets<T>, id: string): Promise<T | undefined> {
  return (await table.get(bucketOf(id)))?.items[id];
}

/** Every item; or, given ids, at least those. */
export async function readItems<T>(table: Buckets<T>, ids?: Iterable<string>): Promise<Map<string, T>> {
  const buckets = ids ? await table.bulkGet([...new Set(Array.from(ids, bucketOf))]) : await table.toArray();
  return new Map(buckets.flatMap((bucket) => Object.entries(bucket?.items ?? {})));
}

export async function writeItems<T>(table: Buckets<T>, items: [id: string, item: T][]): Promise<void> {
  if (items.length === 0) return;
  const changes = new Map<number, Record<string, T>>();
  for (const [id, item] of items) {
    const bucket = bucketOf(id);
    changes.set(bucket, Object.assign(changes.get(bucket) ?? {}, { [id]: item }));
  }
  const numbers = [...changes.keys()];
  const held = await table.bulkGet(numbers);
  await table.bulkPut(
    numbers.map((bucket, place) => ({ bucket, items: { ...held[place]?.items, ...changes.get(bucket) } })),
    numbers,
  );
}
