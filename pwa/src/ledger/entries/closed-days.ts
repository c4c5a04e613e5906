import type { EntryFields } from '../kinds/entry';
import type { ReportFields } from '../kinds/report';
import { compareText } from '../text';

/** The fields of an entry that decide its effect on the cash. */
export type CashEntry = Pick<EntryFields, 'date' | 'type' | 'mode' | 'amountPaise'> & { deleted?: boolean };

/** How much more cash the book would have for a day, and the first count that was made on it or after it. */
export type ClosedDayChange = { date: string; changePaise: number; countedOn: string };

/** What an entry adds to the cash in the drawer. */
export const cashPaise = ({ type, mode, amountPaise, deleted }: CashEntry) =>
  mode !== 'cash' || deleted ? 0 : type === 'income' ? amountPaise : -amountPaise;

/** The closed days whose cash differs once `after` stands in place of `before`. A later close also closes a day. */
export function closedDayChanges(
  before: CashEntry[],
  after: CashEntry[],
  reports: Pick<ReportFields, 'purpose' | 'date'>[],
): ClosedDayChange[] {
  const closes = reports.flatMap(({ purpose, date }) => (purpose === 'dayClose' ? date : [])).sort(compareText);
  const cashOn = (day: string, entries: CashEntry[]) =>
    entries.reduce((sum, entry) => sum + (entry.date === day ? cashPaise(entry) : 0), 0);

  return [...new Set([...before, ...after].map(({ date }) => date))].sort(compareText).flatMap((date) => {
    const changePaise = cashOn(date, after) - cashOn(date, before);
    const countedOn = closes.find((close) => close >= date);
    return changePaise !== 0 && countedOn ? { date, changePaise, countedOn } : [];
  });
}
