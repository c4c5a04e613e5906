import type { Entry } from '../../../ledger/kinds/entry';
import { everyValue } from '../../../ledger/kinds/history';
import { updateBaseEntries } from './base-entries';
import { writeItems } from '../../store/buckets';
import { entriesIn, entryKey, readEntriesAfter, writeEntries } from './pages';
import type { RowStore } from '../../store/row-store';
import type { Move } from '../../store/tables';
import { updateTotals } from './tallies';
import { auditEntries } from './audit';

export const entryStore: RowStore<Entry> = {
  async put(tables, rows) {
    const byId = new Map<string, Entry>();
    for (const entry of rows) byId.set(entry.id, entry);
    const entries = [...byId.values()];
    await updateTotals(tables, await writeEntries(tables, byId), entries);
    await writeItems(tables.moves, entries.filter(({ history }) => history).flatMap(moveOf));
    await updateBaseEntries(tables, byId);
  },
  async clear(tables) {
    for (const name of ['pages', 'months', 'digests', 'tallies', 'moves'] as const) await tables[name].clear();
    await tables.watched.toCollection().modify({ entry: null });
  },
  // Entries have no index by id, so this finds only those that the outbox or Needs attention names.
  find: async (tables, overlay, id) => overlay.entries.get(id)?.shown ?? (await tables.watched.get(id))?.entry ?? null,
  async list(tables, overlay) {
    const confirmed = (await tables.pages.toArray()).flatMap((page) => entriesIn(page));
    return confirmed.filter(({ id }) => !overlay.entries.has(id)).concat(overlay.shownEntries);
  },
  readAfter: async (tables, key, count) =>
    (await readEntriesAfter(tables, key, count)).map((row) => ({ key: entryKey(row), row })),
  audit: auditEntries,
};

function moveOf(entry: Entry): [string, Move][] {
  const { id, customerId, date } = entry;
  const customerIds = everyValue(entry, 'customerId');
  const hasMoved = customerIds.length > 1 || everyValue(entry, 'date').length > 1;
  return hasMoved ? [[id, { id, customerId, date, customerIds }]] : [];
}
