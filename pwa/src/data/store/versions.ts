// Each commit gives a new random version to every part of the book that it changed, in one record. What was read under
// a version is right for as long as that version stands, in every tab.
import type { DBCore, DBCoreMutateRequest, DBCoreTable, Middleware } from 'dexie';
import { getOrAdd } from '../../ledger/maps';

/**
 * A part is a table, by its name; one record of `facts`, as `facts owner`; or what an append leaves alone in a table
 * that mostly grows, as `outbox rewritten`.
 */
export type Versions = {
  /** Of commits, so that of two records the later can be told. */
  count: number;
  /** The version of every part that is not listed. */
  rest: string;
  parts: Record<string, string>;
};

export const VERSIONS_KEY = 'versions';

export const newCacheVersion = () => Math.random().toString(36).slice(2);

export const versionIn = ({ parts, rest }: Versions, part: string) => parts[part] ?? rest;

/** The parts that a transaction has changed, each with the records that it added, for the tables that keep them. */
export type Writes = Map<string, unknown[]>;

/** Emptying `facts` changes records that have no part of their own yet, and happens only in a wipe. */
const EVERYTHING = '*';
const UNVERSIONED = ['drafts', 'stamps'];
const APPENDED_TO = ['outbox', 'watched'];

export const isWipe = (writes: Writes) => writes.has(EVERYTHING);

export const hasChanged = (writes: Writes, part: string) => writes.has(part) || isWipe(writes);

export function versionsAfter(before: Versions, writes: Writes): Versions {
  const version = newCacheVersion();
  if (isWipe(writes)) return { count: before.count + 1, rest: version, parts: {} };
  const parts = { ...before.parts };
  for (const part of writes.keys()) parts[part] = version;
  return { count: before.count + 1, rest: before.rest, parts };
}

const writesOf = new WeakMap<object, Writes>();

/** Gives the writes of a transaction, which fill in as it goes. */
export function followWrites(transaction: IDBTransaction): Writes {
  const writes: Writes = new Map();
  writesOf.set(transaction, writes);
  return writes;
}

function noteFacts(writes: Writes, request: DBCoreMutateRequest): void {
  if (request.type === 'deleteRange') return void writes.set(EVERYTHING, []);
  request.keys?.forEach((key, index) =>
    writes.set(`facts ${key}`, request.type === 'delete' ? [] : [structuredClone(request.values[index])]),
  );
}

function tracking(table: DBCoreTable): DBCoreTable {
  const { name } = table;
  const keyName = String(table.schema.primaryKey.keyPath);
  function mutate(request: DBCoreMutateRequest) {
    const writes = writesOf.get(request.trans);
    if (!writes) return table.mutate(request);
    if (name === 'facts') noteFacts(writes, request);
    const added = writes.get(name) ?? [];
    writes.set(name, added);
    if (!APPENDED_TO.includes(name)) return table.mutate(request);
    if (request.type !== 'add') {
      writes.set(`${name} rewritten`, []);
      return table.mutate(request);
    }
    const records = structuredClone(request.values);
    return table.mutate(request).then((response) => {
      if (response.numFailures > 0) writes.set(`${name} rewritten`, []);
      records.forEach((record, index) => added.push({ ...record, [keyName]: response.results?.[index] }));
      return response;
    });
  }
  return { ...table, mutate };
}

/** It sees every write, so that none can forget its version. */
export const trackWrites: Middleware<DBCore> = {
  stack: 'dbcore',
  name: 'versions',
  create(core) {
    // Dexie asks in each transaction, and would build the table's whole stack of middleware again.
    const tables = new Map<string, DBCoreTable>();
    const make = (name: string) => (UNVERSIONED.includes(name) ? core.table(name) : tracking(core.table(name)));
    return { table: (name) => getOrAdd(tables, name, make) };
  },
};
