// Confirmed entries, packed into pages. docs/storage.md gives the reasons and the figures.
import { monthOf } from '../../ledger/dates';
import { everyValue } from '../../ledger/history';
import type { Entry, EntryRef } from '../../ledger/rows';
import { compareText } from '../../ledger/text';
import { readItem } from './buckets';
import type { EntryPage, Tables } from './tables';

export const LARGEST_PAGE = 128;
const AFTER_ALL = '\uffff';

/** The start of the key of every entry that a customer has on a date. */
function placeOf(customerId: string, date: string): string {
  return `${monthOf(date)} ${customerId} ${date} `;
}

export function entryKey(entry: Entry): string {
  return `${placeOf(entry.customerId, entry.date)}${entry.createdAt} ${entry.id}`;
}

function readPageKeys(tables: Tables, month: string): Promise<string[]> {
  return tables.pages
    .where(':id')
    .between(month, month + AFTER_ALL)
    .primaryKeys();
}

/** The index of the page that holds `key` or would take it: the first that ends at or after it, else the last. */
function pageFor(pageKeys: string[], key: string): number {
  let low = 0;
  let high = pageKeys.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((pageKeys[middle] ?? '') < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

function pagesHolding(pageKeys: string[], prefix: string): string[] {
  return pageKeys.slice(pageFor(pageKeys, prefix), pageFor(pageKeys, prefix + AFTER_ALL) + 1);
}

async function readPages(tables: Tables, keys: string[]): Promise<EntryPage[]> {
  const pages = await tables.pages.bulkGet(keys);
  return keys.map((key, place) => ({ key, entries: readable(pages[place]?.entries) }));
}

/** Damage reads as missing rows, so that screens, replies and a recovery all get past it until a checksum repairs it. */
function readable(entries: Entry[] | undefined): Entry[] {
  return Array.isArray(entries) ? entries.filter((entry) => typeof entry?.date === 'string') : [];
}

export async function readMonthPages(tables: Tables, month: string): Promise<EntryPage[]> {
  return await readPages(tables, await readPageKeys(tables, month));
}

/** Those of a customer's entries in one month that `keep` passes. It may stop once it has the `enough` newest. */
export async function readCustomerMonth(
  tables: Tables,
  customerId: string,
  month: string,
  keep: (entry: Entry) => boolean,
  enough = Infinity,
): Promise<Entry[]> {
  const keys = pagesHolding(await readPageKeys(tables, month), `${month} ${customerId} `);
  const found: Entry[] = [];
  while (keys.length > 0 && found.length < enough) {
    for (const page of await readPages(tables, keys.splice(enough === Infinity ? 0 : -2))) {
      found.push(...page.entries.filter((entry) => entry.customerId === customerId && keep(entry)));
    }
  }
  return found;
}

/** Finds a confirmed entry from any place that it has had. */
export async function findConfirmed(tables: Tables, ref: EntryRef): Promise<Entry | null> {
  const { customerId, date } = (await readItem(tables.moves, ref.id)) ?? ref;
  const keys = pagesHolding(await readPageKeys(tables, monthOf(date)), placeOf(customerId, date));
  const pages = await readPages(tables, keys);
  return pages.flatMap((page) => page.entries).find((entry) => entry.id === ref.id) ?? null;
}

/** The next entries in key order, for handing the whole copy over in pieces. Damage holds back nothing behind it. */
export async function readEntriesAfter(tables: Tables, key: string, count: number): Promise<Entry[]> {
  const pageKeys = await tables.pages.where(':id').above(key).primaryKeys();
  const found: Entry[] = [];
  while (pageKeys.length > 0 && found.length < count) {
    for (const page of await readPages(tables, pageKeys.splice(0, 4))) {
      found.push(...page.entries.filter((entry) => entryKey(entry) > key));
    }
  }
  return found.slice(0, count);
}

type Keyed = { key: string; entry: Entry };
type MonthWork = { places: Set<string>; arrivals: Keyed[] };

/** Stores entries, and gives the older copies that it took out of the pages. Ids must not repeat in `entries`. */
export async function writeEntries(tables: Tables, entries: Entry[]): Promise<Entry[]> {
  const work = new Map<string, MonthWork>();
  const workIn = (month: string) => {
    const found = work.get(month) ?? { places: new Set<string>(), arrivals: [] };
    work.set(month, found);
    return found;
  };
  for (const entry of entries) {
    const own = workIn(monthOf(entry.date));
    own.arrivals.push({ key: entryKey(entry), entry });
    own.places.add(placeOf(entry.customerId, entry.date));
    if (!entry.history) continue;
    // This device may hold any earlier state, or one that lost in a merge, so every pairing is searched.
    for (const date of everyValue(entry, 'date')) {
      for (const customerId of everyValue(entry, 'customerId'))
        workIn(monthOf(date)).places.add(placeOf(customerId, date));
    }
  }
  const ids = new Set(entries.map((entry) => entry.id));
  const removed = await Promise.all([...work].map(([month, monthWork]) => writeMonth(tables, month, monthWork, ids)));
  return removed.flat();
}

async function writeMonth(tables: Tables, month: string, { places, arrivals }: MonthWork, ids: Set<string>) {
  const pageKeys = await readPageKeys(tables, month);
  const wanted = new Set([...places].flatMap((place) => pagesHolding(pageKeys, place)));
  const held = await readPages(tables, [...wanted]);

  const arriving = new Map<string, Keyed[]>();
  for (const arrival of arrivals) {
    const pageKey = pageKeys[pageFor(pageKeys, arrival.key)] ?? '';
    const list = arriving.get(pageKey) ?? [];
    arriving.set(pageKey, list);
    list.push(arrival);
  }

  const removed: Entry[] = [];
  const staleKeys: string[] = [];
  const fresh: EntryPage[] = [];
  for (const page of pageKeys.length > 0 ? held : [{ key: '', entries: [] }]) {
    const leaving = page.entries.filter((entry) => ids.has(entry.id));
    const coming = arriving.get(page.key) ?? [];
    if (leaving.length + coming.length === 0) continue;
    const staying = page.entries
      .filter((entry) => !ids.has(entry.id))
      .map((entry) => ({ key: entryKey(entry), entry }));
    const parts = split(staying.concat(coming).sort((a, b) => compareText(a.key, b.key)));
    if (page.key && !parts.some((part) => part.key === page.key)) staleKeys.push(page.key);
    removed.push(...leaving);
    fresh.push(...parts);
  }
  await tables.pages.bulkDelete(staleKeys);
  await tables.pages.bulkPut(
    fresh,
    fresh.map(({ key }) => key),
  );
  return removed;
}

function split(sorted: Keyed[]): EntryPage[] {
  const size = Math.ceil(sorted.length / Math.ceil(sorted.length / LARGEST_PAGE));
  const pages = [];
  for (let start = 0; start < sorted.length; start += size) {
    const part = sorted.slice(start, start + size);
    pages.push({ key: part.at(-1)?.key ?? '', entries: part.map(({ entry }) => entry) });
  }
  return pages;
}
