// The pages that the ledger has lately shown entries from. Each letter of a search asks for nearly the same ones.
import { monthOf } from '../../ledger/dates';
import { groupBy } from '../../ledger/maps';
import { Cache, readCacheVersion } from '../store/cache';
import type { StoredPage, Tables } from '../store/tables';
import { monthNumber } from './store/month-set';
import { readPageKeys } from './store/pages';

/** They are kept as text, so this is about 2 MB. */
export const PAGES_KEPT = 128;

const cache = new Cache<{ keys: Map<string, string[]>; pages: Map<string, StoredPage | undefined> }>();

async function keptIn(tables: Tables) {
  const version = await readCacheVersion(tables, 'pages');
  return cache.get(tables, version) ?? cache.set(tables, version, { keys: new Map(), pages: new Map() });
}

/** The keys of the pages of some months, which are given in order. */
export async function keptPageKeys(tables: Tables, months: string[]): Promise<string[]> {
  const { keys } = await keptIn(tables);
  const missing = months.filter((month) => !keys.has(month));
  // Storage reads every page whose key it lists, so it is asked about runs of months, and none between them.
  const runs = groupBy(missing, (month) => monthNumber(month) - missing.indexOf(month));
  const listed = await Promise.all(Array.from(runs.values(), (run) => readPageKeys(tables, run[0]!, run.at(-1))));
  for (const [month, found] of groupBy(listed.flat(), monthOf, missing)) keys.set(month, found);
  return months.flatMap((month) => keys.get(month) ?? []);
}

export async function keptPages(tables: Tables, keys: string[]): Promise<(StoredPage | undefined)[]> {
  const { pages } = await keptIn(tables);
  const found = new Map(keys.map((key) => [key, pages.get(key)]));
  const missing = keys.filter((key) => !pages.has(key));
  if (missing.length > 0) (await tables.pages.bulkGet(missing)).forEach((page, at) => found.set(missing[at]!, page));
  // A map keeps its keys in the order that they were added, so the first is the longest unused.
  for (const [key, page] of found) {
    pages.delete(key);
    if (pages.set(key, page).size > PAGES_KEPT) pages.delete(pages.keys().next().value!);
  }
  return [...found.values()];
}
