import type { OfferedRow } from '../../../../sync/client/ports';
import { compareText } from '../../ledger/text';
import { readItems } from './buckets';
import { entryKey, readEntriesAfter } from './pages';
import { readFact, type Tables } from './tables';

// Positions sort in the order that rows are offered, so "after this one" is a comparison of text.
const PROFILE = '0';
const CUSTOMER = '1 ';
const INVOICE = '2 ';
const ENTRY = '3 ';

/** The next confirmed rows for the merge, all of one kind: the profile, then customers, invoices and entries. */
export async function readOffer(tables: Tables, after: string, count: number): Promise<OfferedRow[]> {
  const profile = after < PROFILE && (await readFact(tables, 'profile'));
  if (profile) return [{ kind: 'profile', id: '', row: profile, position: PROFILE }];

  const customers = after < INVOICE ? [...(await readItems(tables.customers)).values()] : [];
  const next = customers
    .map((row) => ({ kind: 'customer', id: row.id, row, position: CUSTOMER + row.id }))
    .filter(({ position }) => position > after)
    .sort((a, b) => compareText(a.position, b.position));
  if (next.length > 0) return next.slice(0, count);

  const lastId = after.startsWith(INVOICE) ? after.slice(INVOICE.length) : '';
  const invoices = after < ENTRY ? await tables.invoices.where('id').above(lastId).limit(count).toArray() : [];
  if (invoices.length > 0)
    return invoices.map((row) => ({ kind: 'invoice', id: row.id, row, position: INVOICE + row.id }));

  const entries = await readEntriesAfter(tables, after.startsWith(ENTRY) ? after.slice(ENTRY.length) : '', count);
  return entries.map((row) => ({ kind: 'entry', id: row.id, row, position: ENTRY + entryKey(row) }));
}
