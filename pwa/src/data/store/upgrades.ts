// What each version of the device's database does to the one before. No upgrade touches the outbox.
import type Dexie from 'dexie';
import type { Row } from '../../ledger/kinds/rows';
import { readItems, sharedBuckets, writeItems } from './buckets';
import { readPages } from '../entries/store/pages';
import { SCHEMA, type Tables, type Tally } from './tables';
import { countInTally, emptyTally } from '../entries/store/tallies';

const PAGES_AT_ONCE = 64;

export function declareVersions(db: Dexie): void {
  const { rows, ...first } = SCHEMA;
  db.version(1).stores({ ...first, reports: '' });
  db.version(2)
    .stores({ rows, reports: null })
    .upgrade(async (transaction) => {
      const tables = transaction as unknown as Tables;
      await writeItems(sharedBuckets(tables, 'report'), [...(await readItems<Row>(transaction.table('reports')))]);
      await recountTallies(tables);
    });
}

/** Version 2 sums each balance by form, and takes only money for a last payment. */
async function recountTallies(tables: Tables): Promise<void> {
  const tallies = new Map<string, Tally>();
  const keys = await tables.pages.toCollection().primaryKeys();
  while (keys.length > 0) {
    for (const entry of (await readPages(tables, keys.splice(0, PAGES_AT_ONCE))).flatMap((page) => page.entries)) {
      if (!tallies.has(entry.customerId)) tallies.set(entry.customerId, emptyTally());
      countInTally(tallies.get(entry.customerId)!, entry);
    }
  }
  await writeItems(tables.tallies, [...tallies]);
}
