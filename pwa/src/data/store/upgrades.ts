// What each version of the device's database does to the one before. No upgrade touches the outbox.
import { writeItems } from './buckets';
import { readPages } from './pages';
import type { Tables, Tally } from './tables';
import { countInTally, emptyTally } from './tallies';

const PAGES_AT_ONCE = 64;

/** Version 2 sums each balance by form, and takes only money for a last payment. */
export async function recountTallies(tables: Tables): Promise<void> {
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
