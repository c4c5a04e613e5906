// One customer's confirmed entries, from the newest back, and no further than is needed.
import type { Entry } from '../../ledger/kinds/entry';
import { readItem } from '../store/buckets';
import { Cache, readCacheVersion } from '../store/cache';
import { listMonths } from '../store/month-set';
import { LARGEST_PAGE, pagesHolding, readPageKeys, readPages } from '../store/pages';
import type { Tables } from '../store/tables';

/** How far an account has been read. `pageKeys` come before `months`, and all three lists are newest first. */
type Reading = { entries: Entry[]; pageKeys: string[]; months: string[]; entriesAMonth: number };

// The last account is kept, so a save in it reads no page, and scrolling up reads each page once.
const cache = new Cache<Reading>();

async function begin(tables: Tables, customerId: string): Promise<Reading> {
  const tally = await readItem(tables.tallies, customerId);
  const months = listMonths(tally?.months ?? '');
  return {
    entries: [],
    pageKeys: [],
    months,
    entriesAMonth: Math.max(1, (tally?.entries ?? 0) / (months.length || 1)),
  };
}

/** Asks at once for about as many pages as `lacking` entries will take, since each wait on storage costs. */
async function readOn(tables: Tables, customerId: string, reading: Reading, lacking: number): Promise<Reading> {
  let { pageKeys, months } = reading;
  const monthsWanted = Math.ceil(lacking / reading.entriesAMonth) + 1;
  if (pageKeys.length === 0) {
    const next = months.slice(0, monthsWanted);
    const keys = await readPageKeys(tables, next.at(-1)!, next[0]);
    const keysIn = (month: string) =>
      pagesHolding(keys, `${month} ${customerId} `).filter((key) => key.startsWith(month));
    pageKeys = next.flatMap((month) => keysIn(month).reverse());
    months = months.slice(monthsWanted);
  }
  const pagesWanted = monthsWanted + Math.ceil(lacking / LARGEST_PAGE);
  const pages = await readPages(tables, pageKeys.slice(0, pagesWanted), new Set([customerId]));
  const found = pages.flatMap((page) => page.entries.filter((entry) => entry.customerId === customerId).reverse());
  return { ...reading, entries: reading.entries.concat(found), pageKeys: pageKeys.slice(pagesWanted), months };
}

/** Those that `keep` passes, newest first. There are at least `enough`, if the customer has so many. */
export async function readAccount(
  tables: Tables,
  customerId: string,
  keep: (entry: Entry) => boolean,
  enough: number,
): Promise<Entry[]> {
  const ofPages = await readCacheVersion(tables, 'pages');
  const version = ofPages && `${ofPages} ${customerId}`;
  let reading = cache.get(tables, version) ?? (await begin(tables, customerId));
  let found = reading.entries.filter(keep);
  while (found.length < enough && reading.pageKeys.length + reading.months.length > 0) {
    reading = await readOn(tables, customerId, reading, enough - found.length);
    found = reading.entries.filter(keep);
  }
  cache.set(tables, version, reading);
  return found;
}
