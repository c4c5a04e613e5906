import { mergesInto } from '../../ledger/customers/merges';
import type { Customer } from '../../ledger/kinds/customer';
import type { Entry, EntryRef } from '../../ledger/kinds/entry';
import { everyValue } from '../../ledger/kinds/history';
import { logOf, newestLineFirst, type LogLine } from '../../ledger/logs/logs';
import type { FieldValue } from '../../ledger/kinds/rows';
import { findAccounts } from '../customers/find-customers';
import { findCustomerEntries, findEntry } from '../entries/read-entries';
import { readItems } from '../store/buckets';
import { readOverlay, type Overlay } from '../store/overlay';
import { findConfirmed } from '../entries/store/pages';
import type { Tables } from '../store/tables';

export async function readEntryLog(tables: Tables, ref: EntryRef): Promise<LogLine[]> {
  const overlay = await readOverlay(tables);
  const [entry, accounts] = await Promise.all([findEntry(tables, overlay, ref), findAccounts(tables, overlay)]);
  return entry ? logOf(entry, overlay.unsentChanges, (id) => accounts.of(id).party) : [];
}

/**
 * The events of an account's customers and of their entries, newest first. An entry that was moved away, and a
 * customer who was separated again, are told of up to their leaving.
 */
export async function readCustomerLog(tables: Tables, customerId: string): Promise<LogLine[]> {
  const overlay = await readOverlay(tables);
  const accounts = await findAccounts(tables, overlay);
  const members = accounts.membersOf(customerId);
  const isMember = (id: FieldValue | undefined) => members.some((member) => member === id);
  const linesOf = (row: Customer | Entry) => logOf(row, overlay.unsentChanges, (id) => accounts.of(id).party);
  const concernsThem = ({ rowId, entry, changes }: LogLine) =>
    isMember(entry?.customerId ?? rowId) ||
    changes.some(({ field, before, after }) =>
      field === 'mergedInto' ? isMember(before) || isMember(after) : field === 'customerId' && isMember(before),
    );
  const entries = await findCustomerEntries(tables, overlay, customerId, { limit: Infinity, withDeleted: true });
  const merges = members.flatMap((id) => mergesInto(id, accounts.customers.values()));
  const customers = new Set([
    ...members.flatMap((id) => accounts.customers.get(id) ?? []),
    ...merges.map(({ customer }) => customer),
  ]);
  return [...entries, ...(await findMovedAway(tables, overlay, members)), ...customers]
    .flatMap(linesOf)
    .filter(concernsThem)
    .sort(newestLineFirst);
}

async function findMovedAway(tables: Tables, overlay: Overlay, members: string[]): Promise<Entry[]> {
  const hasLeft = (now: string, ever: string[]) => !members.includes(now) && ever.some((id) => members.includes(id));
  const moves = [...(await readItems(tables.moves)).values()].filter(
    (move) => hasLeft(move.customerId, move.customerIds) && !overlay.entries.has(move.id),
  );
  const confirmed = await Promise.all(moves.map((move) => findConfirmed(tables, move)));
  const touched = overlay.shownEntries.filter((entry) => hasLeft(entry.customerId, everyValue(entry, 'customerId')));
  return confirmed.filter((entry) => entry !== null).concat(touched);
}
