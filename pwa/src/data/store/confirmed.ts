// The rows that the server has sent. Nothing typed on this device is written here until it comes back in a reply.
import { everyValue } from '../../ledger/kinds/history';
import type { Entry, Kind, Rows } from '../../ledger/kinds/rows';
import { writeItems } from './buckets';
import { storeInvoices } from '../invoices/confirmed-invoices';
import { writeEntries } from './pages';
import { writeMeta, type Move, type Tables } from './tables';
import { updateTotals } from './tallies';

export type ConfirmedRows = { [K in Kind]?: Rows[K][] };

export async function storeRows(tables: Tables, rows: ConfirmedRows) {
  const { profile = [], customer = [], report = [], invoice = [], entry = [] } = rows;
  for (const row of profile) await writeMeta(tables, 'profile', row);
  await writeItems(
    tables.customers,
    customer.map((row) => [row.id, row]),
  );
  await writeItems(
    tables.reports,
    report.map((row) => [row.id, row]),
  );
  if (invoice.length > 0) await storeInvoices(tables, invoice);
  if (entry.length > 0) await storeEntries(tables, entry);
}

async function storeEntries(tables: Tables, rows: Entry[]): Promise<void> {
  const byId = new Map<string, Entry>();
  for (const entry of rows) byId.set(entry.id, entry);
  const entries = [...byId.values()];
  await updateTotals(tables, await writeEntries(tables, byId), entries);
  await writeItems(tables.moves, entries.filter(({ history }) => history).flatMap(moveOf));
  const baseIds = (await tables.watched.toCollection().primaryKeys()).filter((id) => byId.has(id));
  if (baseIds.length > 0) await tables.watched.bulkPut(baseIds.map((id) => ({ id, entry: byId.get(id) ?? null })));
}

function moveOf(entry: Entry): [string, Move][] {
  const { id, customerId, date } = entry;
  const customerIds = everyValue(entry, 'customerId');
  const hasMoved = customerIds.length > 1 || everyValue(entry, 'date').length > 1;
  return hasMoved ? [[id, { id, customerId, date, customerIds }]] : [];
}

export async function wipeRows(tables: Tables): Promise<void> {
  await tables.facts.delete('profile');
  for (const name of ['customers', 'reports', 'pages', 'months', 'digests', 'tallies', 'moves'] as const)
    await tables[name].clear();
  for (const name of ['invoices', 'invoiceDays', 'goods'] as const) await tables[name].clear();
  await tables.watched.toCollection().modify({ entry: null });
}

/** Starts to keep an entry's confirmed copy beside the outbox, unless that is being done already. */
export async function keepBaseEntry(tables: Tables, id: string, entry: Entry | null): Promise<void> {
  if (!(await tables.watched.get(id))) await tables.watched.add({ id, entry });
}

/** Forgets the confirmed copies that neither the outbox nor Needs attention names any longer. */
export async function releaseBaseEntries(tables: Tables): Promise<void> {
  const naming = [...(await tables.outbox.toArray()), ...(await tables.attention.toArray())];
  const needed = new Set(naming.map(({ rowId }) => rowId));
  const baseIds = await tables.watched.toCollection().primaryKeys();
  await tables.watched.bulkDelete(baseIds.filter((id) => !needed.has(id)));
}
