// The whole shop's entries by date. The digests say which are wanted, and only those are fetched from the pages.
import { monthOf } from '../../ledger/dates';
import { labelKey, typedAt } from '../../ledger/search/month-index';
import type { Entry } from '../../ledger/kinds/rows';
import type { Brief, Selection } from '../../ledger/search/index-filter';
import type { Book } from '../store/book';
import { findAccounts } from '../customers/find-customers';
import { readOverlay } from '../store/overlay';
import { pagesHolding, placeOf, readPageKeys, readPages } from '../store/pages';
import { visitBriefs } from './read-month-indexes';
import { newestFirst, viewOf, type EntryView } from './read-entries';
import type { Tables } from '../store/tables';

/** A save waits while a transaction reads, so a long list is fetched in parts. */
const ENTRIES_AT_ONCE = 2000;

function likenessOf(entry: Entry | Brief, customerId: string, typedAt: number): string {
  return `${customerId} ${entry.date} ${typedAt} ${entry.amountPaise} ${labelKey(entry)}\0${entry.note}`;
}

/** The entries that briefs stand for. Of several that are alike in all but id, each brief is given a different one. */
export async function findEntriesOf(tables: Tables, briefs: Brief[]): Promise<Map<Brief, EntryView>> {
  const dates = briefs.map(({ date }) => date).sort();
  if (dates.length === 0) return new Map();
  const [overlay, pageKeys] = await Promise.all([
    readOverlay(tables),
    readPageKeys(tables, monthOf(dates[0]!), monthOf(dates.at(-1)!)),
  ]);
  const keys = new Set(briefs.flatMap(({ storedUnder, date }) => pagesHolding(pageKeys, placeOf(storedUnder, date))));
  const customerIds = new Set(briefs.map(({ storedUnder }) => storedUnder));
  const [pages, accounts] = await Promise.all([
    readPages(tables, [...keys], customerIds),
    findAccounts(tables, overlay),
  ]);

  const days = new Set(dates);
  const isNear = (entry: Entry) => days.has(entry.date) && customerIds.has(entry.customerId);
  const near = pages
    .flatMap((page) => page.entries.filter((entry) => isNear(entry) && !overlay.entries.has(entry.id)))
    .concat(overlay.shownEntries.filter(isNear));
  const alike = new Map<string, Entry[]>();
  for (const entry of near.sort(newestFirst).reverse()) {
    const likeness = likenessOf(entry, entry.customerId, typedAt(entry));
    if (!alike.get(likeness)?.push(entry)) alike.set(likeness, [entry]);
  }
  const found = new Map<Brief, EntryView>();
  for (const brief of briefs) {
    const entry = alike.get(likenessOf(brief, brief.storedUnder, brief.typedAt))?.pop();
    if (entry) found.set(brief, viewOf(entry, overlay, accounts.of(entry.customerId)));
  }
  return found;
}

const isSameInstant = (a: Brief, b: Brief | undefined) => a.typedAt === b?.typedAt && a.date === b.date;

export async function readLedger(book: Book, selection: Selection, limit: number) {
  // Entries typed at one instant, as an import's are, go by id, which a digest lacks. So they are never parted.
  const parts: Brief[][] = [[]];
  let taken = 0;
  let hasMore = false;
  function take(brief: Brief) {
    const part = parts.at(-1)!;
    const mayPart = !isSameInstant(brief, part.at(-1));
    hasMore = ++taken > limit;
    if (mayPart && hasMore) return false;
    if (mayPart && part.length >= ENTRIES_AT_ONCE) parts.push([brief]);
    else part.push(brief);
    return true;
  }
  await visitBriefs(book, selection, take, { reach: 'near' });

  // By id, since an entry whose date changes between two reads would be met twice.
  const found = new Map<string, EntryView>();
  for (const part of parts) {
    for (const entry of (await book.read((tables) => findEntriesOf(tables, part))).values()) found.set(entry.id, entry);
  }
  return { entries: [...found.values()].sort(newestFirst).slice(0, limit), hasMore };
}
