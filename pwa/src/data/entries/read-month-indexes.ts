// The digests as the screens show them: with the outbox laid over them, and kept in memory once read.
import type { Accounts } from '../../ledger/customers/accounts';
import { monthOf } from '../../ledger/dates';
import { emptyDigest, revise, type Digest } from '../../ledger/search/month-index';
import { compareText } from '../../ledger/text';
import { sifter, type Brief, type Selection, type Sift } from '../../ledger/search/index-filter';
import type { Book } from '../store/book';
import { changesByMonth, readable, type MonthChange } from '../store/month-indexes';
import { findAccounts } from '../customers/find-customers';
import { readOverlay, type Overlay } from '../store/overlay';
import { isInRange, type DateRange } from '../reports/read-totals';
import { Kept } from '../store/cache';
import type { Tables } from '../store/tables';

type Month = { key?: string; digest: Digest; shown?: { overlay: Overlay; digest: Digest } };

/** So many are fetched in one transaction, since a save waits for it. */
const MONTHS_AT_ONCE = 12;
/** A fetch that nobody waits for yet takes about so many entries, so that one which somebody does is not held up. */
const ENTRIES_AHEAD = 16_000;

/** A `near` visit is expected to stop soon, and a `far` one to go to the end. Nobody waits for one that is `ahead`. */
type Reach = { reach: 'near' | 'far' | 'ahead' };

const shelves = new Kept<Map<string, Month>>();
const changes = new WeakMap<Overlay, Map<string, MonthChange>>();

function changesIn(overlay: Overlay): Map<string, MonthChange> {
  if (!changes.has(overlay)) {
    const confirmed = Array.from(overlay.entries.values(), ({ confirmed }) => confirmed).filter((row) => row !== null);
    changes.set(overlay, changesByMonth(confirmed, overlay.shownEntries));
  }
  return changes.get(overlay)!;
}

function asShown(month: Month, overlay: Overlay): Digest {
  const change = changesIn(overlay).get(month.digest.month);
  if (!change) return month.digest;
  if (month.shown?.overlay !== overlay) {
    month.shown = { overlay, digest: revise(month.digest, change.removed, change.added) };
  }
  return month.shown.digest;
}

/**
 * The months of a range before `before`, newest first, as far as they can be had by fetching only `most`. If the first
 * is in memory it fetches none, since those in memory may be enough.
 */
async function readMonths(tables: Tables, { from, to }: DateRange, before: string, most: number) {
  const [overlay, everyKey] = await Promise.all([readOverlay(tables), tables.digests.toCollection().primaryKeys()]);
  // Each digest's key is its stamp, so the shelf as a whole needs none.
  const shelf = shelves.get(tables, '') ?? shelves.set(tables, '', new Map());
  const keys = new Map(everyKey.map((key) => [monthOf(key), key]));
  const range = { from: from && monthOf(from), to: to && monthOf(to) };
  const names = [...new Set([...keys.keys(), ...changesIn(overlay).keys()])]
    .filter((name) => name < before && isInRange(name, range))
    .sort((a, b) => compareText(b, a));

  const found = new Map<string, Month>();
  const lacking: string[] = [];
  for (const name of names) {
    const [key, held] = [keys.get(name), shelf.get(name)];
    const isHeld = held !== undefined && held.key === key;
    if (key && !isHeld) {
      if (lacking.length === most || (lacking.length === 0 && found.size > 0)) break;
      lacking.push(key);
    }
    found.set(name, isHeld ? held : { key, digest: emptyDigest(name) });
  }
  const [accounts, fetched] = await Promise.all([findAccounts(tables, overlay), tables.digests.bulkGet(lacking)]);
  lacking.forEach((key, place) => {
    const digest = readable(monthOf(key), fetched[place]);
    found.set(digest.month, { key, digest });
    shelf.set(digest.month, found.get(digest.month)!);
  });
  return { months: [...found.values()], isLast: found.size === names.length, overlay, accounts };
}

/** Shows `visit` each month's digest in a range, newest first, until it gives false. It gives the latest accounts. */
export async function visitDigests(
  book: Book,
  range: DateRange,
  visit: (digest: Digest, accounts: Accounts) => boolean,
  { reach }: Reach,
): Promise<Accounts> {
  let before = '9999';
  let most = reach === 'far' ? MONTHS_AT_ONCE : 1;
  for (;;) {
    const { months, isLast, overlay, accounts } = await book.read((tables) => readMonths(tables, range, before, most));
    if (!months.every((month) => visit(asShown(month, overlay), accounts)) || isLast) return accounts;
    const { month, columns } = months.at(-1)!.digest;
    const fitting = reach === 'ahead' ? Math.ceil(ENTRIES_AHEAD / columns.day.length) : Infinity;
    most = Math.min(most * 4, fitting, MONTHS_AT_ONCE);
    before = month;
  }
}

/** Shows `visit` the selected entries, newest first, until it gives false. */
export async function visitBriefs(
  book: Book,
  selection: Selection,
  visit: (brief: Brief) => boolean,
  options: Reach,
): Promise<void> {
  let sift: Sift | undefined;
  await visitDigests(
    book,
    selection,
    (digest, accounts) => (sift ??= sifter(selection, accounts))(digest, visit),
    options,
  );
}

/** The same, a month at a time, with its first day. The sieve is asked afresh for each. */
export async function visitMonths(book: Book, selection: Selection, visit: (briefs: Brief[], from: string) => boolean) {
  function visitOne(digest: Digest, accounts: Accounts) {
    const briefs: Brief[] = [];
    sifter(selection, accounts)(digest, (brief) => briefs.push(brief) > 0);
    return visit(briefs, `${digest.month}-01`);
  }
  await visitDigests(book, selection, visitOne, { reach: 'near' });
}
