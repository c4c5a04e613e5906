// Which store keeps each kind. A kind that is not named here shares one table with the other plain kinds.
import type { Kind, PlainKind, Rows } from '../../ledger/kinds/kinds';
import { byCreation } from '../../ledger/kinds/rows';
import { entryStore } from '../entries/store/entry-store';
import { invoiceStore } from '../invoices/invoice-store';
import { profileStore } from '../profile/profile-store';
import { sharedBuckets } from './buckets';
import { Overlay, readOverlay } from './overlay';
import { bucketStore, type RowStore } from './row-store';
import type { Tables } from './tables';

const OWN_STORES: { [K in Kind]?: RowStore<Rows[K]> } & Record<Exclude<Kind, PlainKind>, unknown> = {
  profile: profileStore,
  // Nearly every screen reads the customers, so they have a table and a cache of their own.
  customer: bucketStore('customer', (tables) => tables.customers),
  invoice: invoiceStore,
  entry: entryStore,
};

export function storeOf(kind: Kind): RowStore {
  return OWN_STORES[kind] ?? bucketStore(kind, (tables) => sharedBuckets(tables, kind));
}

export function findRow<K extends Kind>(tables: Tables, overlay: Overlay, kind: K, id: string) {
  return storeOf(kind).find(tables, overlay, id) as Promise<Rows[K] | null>;
}

/** A kind's rows as the screens show them, oldest first, without the deleted ones. */
export async function readRows<K extends PlainKind>(tables: Tables, kind: K): Promise<Rows[K][]> {
  const rows = await storeOf(kind).list(tables, await readOverlay(tables));
  return rows.filter(({ deleted }) => !deleted).sort(byCreation) as Rows[K][];
}
