// What each report reads: only the months of its period, and nothing until a first sync has ended.
import type { MonthIndex } from '../../ledger/search/month-index';
import { dayBook, trailBefore, type DayBook } from '../../ledger/reports/day-book';
import type { Period } from '../../ledger/reports/entry-tables';
import { scanner, type EntrySummary, type Selection, type EntryFilter } from '../../ledger/search/index-filter';
import type { Book } from '../store/book';
import { readReports } from './saved-reports';
import { isCopyComplete } from '../customers/read-balances';
import { visitMonthIndexes } from '../entries/read-month-indexes';
import type { EntryView } from '../entries/read-entries';
import { readLedger } from '../entries/read-ledger';
import { readCashPaise, type DateRange } from './read-totals';

/** Answers null unless the copy is complete both before and after, since a repair may empty it between two months. */
export async function ifCopyComplete<T>(book: Book, read: () => Promise<T>): Promise<T | null> {
  if (!(await book.read(isCopyComplete))) return null;
  const answer = await read();
  return (await book.read(isCopyComplete)) ? answer : null;
}

/** Oldest first. */
export async function readEntriesIn(book: Book, selection: Selection): Promise<EntryView[]> {
  return (await readLedger(book, selection, Infinity)).entries.reverse();
}

/** A period's month indexes, to be scanned as often as a report and its figures need. */
export async function readPeriod(book: Book, range: DateRange): Promise<Period> {
  const monthIndexes: MonthIndex[] = [];
  const accounts = await visitMonthIndexes(book, range, (monthIndex) => monthIndexes.push(monthIndex) > 0, {
    reach: 'far',
  });
  const stream = (filter: EntryFilter, summed: boolean) => (visit: (summary: EntrySummary) => boolean) => {
    const scan = scanner({ ...range, filter }, accounts, { summed });
    monthIndexes.every((monthIndex) => scan(monthIndex, visit));
  };
  return (filter) => ({ summaries: stream(filter, false), sums: stream(filter, true) });
}

/** The opening cash comes from stored totals, so it reads one day's entries however old the last count is. */
export async function readDayBook(book: Book, date: string): Promise<DayBook> {
  const { reports, trailPaise } = await book.read(async (tables) => {
    const reports = await readReports(tables);
    const trail = trailBefore(date, reports);
    return { reports, trailPaise: trail ? await readCashPaise(tables, trail) : 0 };
  });
  return dayBook(date, await readEntriesIn(book, { from: date, to: date }), reports, trailPaise);
}
