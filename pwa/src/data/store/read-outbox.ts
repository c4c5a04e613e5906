import type { Entry } from '../../ledger/kinds/entry';
import { Cache, hasWritten, readCacheVersion } from './cache';
import type { BookItem, Tables } from './tables';

export type Outbox = {
  items: BookItem[];
  /** The confirmed copies of the entries that the items name. */
  baseEntries: Map<string, Entry | null>;
  /** The same only for the same contents. There is none for what is not yet committed. */
  version?: string;
};

const cache = new Cache<Outbox>();

/** After days without a network it is long, so a read that follows a save fetches only what was appended. */
export async function readOutbox(tables: Tables): Promise<Outbox> {
  const version = await readCacheVersion(tables, 'outbox');
  const cached = cache.get(tables, version);
  const lastSeq = cached?.items.at(-1)?.seq ?? 0;
  const appended = await tables.outbox.where('seq').above(lastSeq).toArray();
  if (cached && appended.length === 0) return cached;

  const baseEntries = new Map(cached?.baseEntries);
  const copies = cached ? tables.watched.bulkGet(appended.map(({ rowId }) => rowId)) : tables.watched.toArray();
  for (const copy of await copies) if (copy) baseEntries.set(copy.id, copy.entry);
  const items = (cached?.items ?? []).concat(appended);
  if (!version || hasWritten(tables, 'outbox')) return { items, baseEntries };
  return cache.set(tables, version, { items, baseEntries, version: `${version} ${items.at(-1)?.seq}` });
}
