import { everyValue } from '../../ledger/history';
import { logOf, newestLineFirst, type LogLine } from '../../ledger/logs';
import type { Entry, EntryRef } from '../../ledger/rows';
import { readItems } from './buckets';
import { readOverlay, type Overlay } from './overlay';
import { findConfirmed } from './pages';
import { findCustomer } from './read-customers';
import { findCustomerEntries, findEntry } from './read-entries';
import type { Tables } from './tables';

export async function readEntryLog(tables: Tables, ref: EntryRef): Promise<LogLine[]> {
  const overlay = await readOverlay(tables);
  const entry = await findEntry(tables, overlay, ref);
  return entry ? logOf(entry, overlay.unsentChanges) : [];
}

/** A customer's own events and those of their entries, newest first. An entry that was moved away is told of too. */
export async function readCustomerLog(tables: Tables, customerId: string): Promise<LogLine[]> {
  const overlay = await readOverlay(tables);
  const customer = await findCustomer(tables, overlay, customerId);
  if (!customer) return [];
  const entries = await findCustomerEntries(tables, overlay, customerId, { limit: Infinity, withDeleted: true });
  const concernsThem = (line: LogLine) =>
    line.entry?.customerId === customerId ||
    line.changes.some(({ field, before }) => field === 'customerId' && before === customerId);
  return entries
    .concat(await findMovedAway(tables, overlay, customerId))
    .flatMap((entry) => logOf(entry, overlay.unsentChanges).filter(concernsThem))
    .concat(logOf(customer, overlay.unsentChanges))
    .sort(newestLineFirst);
}

async function findMovedAway(tables: Tables, overlay: Overlay, customerId: string): Promise<Entry[]> {
  const moves = [...(await readItems(tables.moves)).values()].filter(
    (move) => move.customerId !== customerId && move.customerIds.includes(customerId) && !overlay.entries.has(move.id),
  );
  const confirmed = await Promise.all(moves.map((move) => findConfirmed(tables, move)));
  const touched = overlay.shownEntries.filter(
    (entry) => entry.customerId !== customerId && everyValue(entry, 'customerId').includes(customerId),
  );
  return confirmed.filter((entry) => entry !== null).concat(touched);
}
