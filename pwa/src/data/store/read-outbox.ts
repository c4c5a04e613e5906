import type { Entry } from '../../ledger/kinds/rows';
import { hasWritten, Kept, readStamp } from './cache';
import type { BookItem, Tables } from './tables';

export type Outbox = {
  items: BookItem[];
  /** The confirmed copies of the entries that the items name. */
  watched: Map<string, Entry | null>;
  /** The same only for the same contents. There is none for what is not yet committed. */
  stamp?: string;
};

const kept = new Kept<Outbox>();

/** After days without a network it is long, so a read that follows a save fetches only what was appended. */
export async function readOutbox(tables: Tables): Promise<Outbox> {
  const stamp = await readStamp(tables, 'outbox');
  const held = kept.get(tables, stamp);
  const lastSeq = held?.items.at(-1)?.seq ?? 0;
  const appended = await tables.outbox.where('seq').above(lastSeq).toArray();
  if (held && appended.length === 0) return held;

  const watched = new Map(held?.watched);
  const copies = held ? tables.watched.bulkGet(appended.map(({ rowId }) => rowId)) : tables.watched.toArray();
  for (const copy of await copies) if (copy) watched.set(copy.id, copy.entry);
  const items = (held?.items ?? []).concat(appended);
  if (!stamp || hasWritten(tables, 'outbox')) return { items, watched };
  return kept.set(tables, stamp, { items, watched, stamp: `${stamp} ${items.at(-1)?.seq}` });
}
