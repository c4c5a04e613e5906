// What each report reads: only the months of its period, and nothing until a first sync has ended.
import type { Digest } from '../../ledger/search/month-index';
import { dayBook, trailBefore, type DayBook } from '../../ledger/reports/day-book';
import type { Period } from '../../ledger/reports/entry-tables';
import { sifter, type Brief, type Selection, type Sieve } from '../../ledger/search/index-filter';
import type { Book } from '../store/book';
import { readReports } from './saved-reports';
import { isWhole } from '../customers/read-balances';
import { visitDigests } from '../entries/read-month-indexes';
import type { EntryView } from '../entries/read-entries';
import { readLedger } from '../entries/read-ledger';
import { readRangeDays, type DateRange } from './read-totals';

/** Answers null unless the copy is whole both before and after, since a repair may empty it between two months. */
export async function ifWhole<T>(book: Book, read: () => Promise<T>): Promise<T | null> {
  if (!(await book.read(isWhole))) return null;
  const answer = await read();
  return (await book.read(isWhole)) ? answer : null;
}

/** Oldest first. */
export async function readEntriesIn(book: Book, selection: Selection): Promise<EntryView[]> {
  return (await readLedger(book, selection, Infinity)).entries.reverse();
}

/** A period's digests, to be sifted as often as a report and its figures need. */
export async function readPeriod(book: Book, range: DateRange): Promise<Period> {
  const digests: Digest[] = [];
  const accounts = await visitDigests(book, range, (digest) => digests.push(digest) > 0, { reach: 'far' });
  const stream = (sieve: Sieve, summed: boolean) => (visit: (brief: Brief) => boolean) => {
    const sift = sifter({ ...range, sieve }, accounts, { summed });
    digests.every((digest) => sift(digest, visit));
  };
  return (sieve) => ({ briefs: stream(sieve, false), sums: stream(sieve, true) });
}

/** The opening cash comes from stored totals, so it reads one day's entries however old the last count is. */
export async function readDayBook(book: Book, date: string): Promise<DayBook> {
  const { kept, days } = await book.read(async (tables) => {
    const kept = await readReports(tables);
    const trail = trailBefore(date, kept);
    return { kept, days: trail ? await readRangeDays(tables, trail) : [] };
  });
  const trailPaise = days.reduce((sum, day) => sum + day.receivedByMode.cash - day.givenByMode.cash, 0);
  return dayBook(date, await readEntriesIn(book, { from: date, to: date }), kept, trailPaise);
}
