// Lets reads keep what they have decoded. A commit that changes a table gives it a new random stamp, and what was
// kept is used only while the stamp is the same, so it is right in every tab. A live query watches the stamp.
import type { DBCore, DBCoreTable, Middleware, Transaction } from 'dexie';
import type { Tables } from './tables';

export type Stamped = 'customers' | 'tallies' | 'pages' | 'outbox';

/** `outbox` covers all that the overlay is made of. */
const STAMP_OF: Partial<Record<string, Stamped>> = {
  customers: 'customers',
  tallies: 'tallies',
  pages: 'pages',
  outbox: 'outbox',
  watched: 'outbox',
  invoices: 'outbox',
};

/** An append leaves the stamp, so that a save does not make the screens read a long outbox again. */
const APPENDED_TO = ['outbox', 'watched'];

const writes = new WeakMap<object, Map<Stamped, 'appended' | 'changed'>>();

const nativeOf = (tables: Tables) => (tables as unknown as Transaction).idbtrans;

export const newStamp = () => Math.random().toString(36).slice(2);

function noting(table: DBCoreTable, stamped: Stamped): DBCoreTable {
  return {
    ...table,
    mutate(request) {
      const written = writes.get(request.trans) ?? new Map();
      writes.set(request.trans, written);
      if (request.type !== 'add' || !APPENDED_TO.includes(table.name)) written.set(stamped, 'changed');
      else if (!written.has(stamped)) written.set(stamped, 'appended');
      return table.mutate(request);
    },
  };
}

/** It sees every write, so that none can forget its stamp. */
export const noteWrites: Middleware<DBCore> = {
  stack: 'dbcore',
  name: 'stamps',
  create: (core) => ({
    table(name) {
      const stamped = STAMP_OF[name];
      return stamped ? noting(core.table(name), stamped) : core.table(name);
    },
  }),
};

/** The last step of every transaction that writes. */
export async function restamp(tables: Tables): Promise<void> {
  for (const [name, how] of writes.get(nativeOf(tables)) ?? []) {
    if (how === 'changed' || !(await tables.stamps.get(name))) await tables.stamps.put(newStamp(), name);
  }
}

/** Undefined if there is none, or if this transaction has changed the table and may yet fail. */
export async function readStamp(tables: Tables, name: Stamped): Promise<string | undefined> {
  const stamp = await tables.stamps.get(name);
  return writes.get(nativeOf(tables))?.get(name) === 'changed' ? undefined : stamp;
}

export function hasWritten(tables: Tables, name: Stamped): boolean {
  return writes.get(nativeOf(tables))?.has(name) ?? false;
}

/** One value kept for each book, with the stamp that it was read under. It is shared, so nobody may change it. */
export class Kept<T> {
  /** By connection, so that it goes when the book is closed or deleted. */
  #values = new WeakMap<IDBDatabase, { stamp: string; value: T }>();

  get(tables: Tables, stamp: string | undefined): T | undefined {
    const kept = this.#values.get(nativeOf(tables).db);
    return kept && kept.stamp === stamp ? kept.value : undefined;
  }

  set(tables: Tables, stamp: string | undefined, value: T): T {
    if (stamp !== undefined) this.#values.set(nativeOf(tables).db, { stamp, value });
    return value;
  }
}

/** A read of one table that is made again only once the table has changed. */
export function keptRead<T>(name: Stamped, read: (tables: Tables) => Promise<T>): (tables: Tables) => Promise<T> {
  const kept = new Kept<T>();
  return async (tables) => {
    const stamp = await readStamp(tables, name);
    return kept.get(tables, stamp) ?? kept.set(tables, stamp, await read(tables));
  };
}
