// What each report reads: only the months of its period, and nothing until a first sync has ended.
import { duePaise } from '../../ledger/balance';
import { DueWalk } from '../../ledger/invoice-dues';
import { dayBook, trailBefore, type DayBook } from '../../ledger/reports/day-book';
import { duesByAge } from '../../ledger/reports/dues-by-age';
import type { Table } from '../../ledger/reports/table';
import type { Book } from './book';
import { readReports } from './kept-reports';
import { readOverlay } from './overlay';
import { isWhole, readBalances } from './read-balances';
import { findCustomers } from './read-customers';
import type { EntryView } from './read-entries';
import { readLedger, visitMonths, type LedgerFilter } from './read-ledger';
import { readRangeDays } from './read-totals';

/** Answers null unless the copy is whole both before and after, since a repair may empty it between two months. */
export async function ifWhole<T>(book: Book, read: () => Promise<T>): Promise<T | null> {
  if (!(await book.read(isWhole))) return null;
  const answer = await read();
  return (await book.read(isWhole)) ? answer : null;
}

/** Oldest first. */
export async function readPeriod(book: Book, filter: LedgerFilter): Promise<EntryView[]> {
  return (await readLedger(book, filter, Infinity)).entries.reverse();
}

export async function readSupplierIds(book: Book): Promise<Set<string>> {
  const customers = await book.read(async (tables) => findCustomers(tables, await readOverlay(tables)));
  return new Set([...customers.values()].flatMap(({ id, kind }) => (kind === 'supplier' ? id : [])));
}

/** The opening cash comes from stored totals, so a shop that has never closed a day still reads one month's pages. */
export async function readDayBook(book: Book, date: string): Promise<DayBook> {
  const { kept, days } = await book.read(async (tables) => {
    const kept = await readReports(tables);
    return { kept, days: await readRangeDays(tables, trailBefore(date, kept)) };
  });
  const trailPaise = days.reduce((sum, day) => sum + day.receivedByMode.cash - day.givenByMode.cash, 0);
  return dayBook(date, await readPeriod(book, { from: date, to: date }), kept, trailPaise);
}

/** It goes back only as far as the oldest unpaid debt. */
export async function readDuesByAge(book: Book, today: string): Promise<Table[]> {
  const balances = await book.read(async (tables) => readBalances(tables, await readOverlay(tables)));
  const owing = [...(balances ?? [])].flatMap(([id, balance]): [string, number][] =>
    id !== '' && duePaise(balance) > 0 ? [[id, duePaise(balance)]] : [],
  );
  const walk = new DueWalk<EntryView>(owing);
  const matches = ({ customerId }: EntryView) => customerId !== '' && walk.isSeeking(customerId);
  await visitMonths(book, { matches }, (entries) => {
    walk.pass(entries);
    return owing.some(([id]) => walk.isSeeking(id));
  });
  return duesByAge(walk.finish(), today);
}
