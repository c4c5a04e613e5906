// Caches what reads have decoded. A commit that changes a table stores a new random version for it, and a cached value
// is used only while that version is the same, so it is right in every tab. A live query observes the version.
import type { DBCore, DBCoreTable, Middleware, Transaction } from 'dexie';
import type { Tables } from './tables';

export type CacheName = 'customers' | 'tallies' | 'pages' | 'outbox';

/** `outbox` covers all that the overlay is made of. */
const CACHE_OF: Partial<Record<string, CacheName>> = {
  customers: 'customers',
  tallies: 'tallies',
  pages: 'pages',
  outbox: 'outbox',
  watched: 'outbox',
  invoices: 'outbox',
};

/** An append leaves the cache version, so that a save does not make the screens read a long outbox again. */
const APPENDED_TO = ['outbox', 'watched'];

const writes = new WeakMap<object, Map<CacheName, 'appended' | 'changed'>>();

const nativeOf = (tables: Tables) => (tables as unknown as Transaction).idbtrans;

export const newCacheVersion = () => Math.random().toString(36).slice(2);

function tracking(table: DBCoreTable, cacheName: CacheName): DBCoreTable {
  return {
    ...table,
    mutate(request) {
      const written = writes.get(request.trans) ?? new Map();
      writes.set(request.trans, written);
      if (request.type !== 'add' || !APPENDED_TO.includes(table.name)) written.set(cacheName, 'changed');
      else if (!written.has(cacheName)) written.set(cacheName, 'appended');
      return table.mutate(request);
    },
  };
}

/** It sees every write, so that none can forget its cache version. */
export const trackWrites: Middleware<DBCore> = {
  stack: 'dbcore',
  name: 'cache versions',
  create: (core) => ({
    table(name) {
      const cacheName = CACHE_OF[name];
      return cacheName ? tracking(core.table(name), cacheName) : core.table(name);
    },
  }),
};

/** The last step of every transaction that writes. */
export async function bumpCacheVersions(tables: Tables): Promise<void> {
  for (const [name, how] of writes.get(nativeOf(tables)) ?? []) {
    if (how === 'changed' || !(await tables.stamps.get(name))) await tables.stamps.put(newCacheVersion(), name);
  }
}

/** Undefined if there is none, or if this transaction has changed the table and may yet fail. */
export async function readCacheVersion(tables: Tables, name: CacheName): Promise<string | undefined> {
  const version = await tables.stamps.get(name);
  return writes.get(nativeOf(tables))?.get(name) === 'changed' ? undefined : version;
}

export function hasWritten(tables: Tables, name: CacheName): boolean {
  return writes.get(nativeOf(tables))?.has(name) ?? false;
}

/** One cached value for each book, with the version that it was read under. It is shared, so nobody may change it. */
export class Cache<T> {
  /** By connection, so that it goes when the book is closed or deleted. */
  #values = new WeakMap<IDBDatabase, { version: string; value: T }>();

  get(tables: Tables, version: string | undefined): T | undefined {
    const cached = this.#values.get(nativeOf(tables).db);
    return cached && cached.version === version ? cached.value : undefined;
  }

  set(tables: Tables, version: string | undefined, value: T): T {
    if (version !== undefined) this.#values.set(nativeOf(tables).db, { version, value });
    return value;
  }
}

/** A read of one table that is made again only once the table has changed. */
export function cachedRead<T>(name: CacheName, read: (tables: Tables) => Promise<T>): (tables: Tables) => Promise<T> {
  const cached = new Cache<T>();
  return async (tables) => {
    const version = await readCacheVersion(tables, name);
    return cached.get(tables, version) ?? cached.set(tables, version, await read(tables));
  };
}
