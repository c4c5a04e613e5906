import { addDays } from '../dates';
import { movedMoney } from '../entries/meaning';
import { PAID_MODES } from '../kinds/entry';
import type { Report } from '../kinds/report';
import { compareText } from '../text';
import { listEntries, MONEY, paidForBills, tabulateEntries } from './entry-tables';
import { figureOf, type CashTrail, type NamedEntry, type Table, type TableRow } from './table';

export type DayBook = {
  tables: Table[];
  /** What the book says is in the drawer at the end of the day. Null if no earlier day has a count to start from. */
  closingPaise: number | null;
  /** Cash entries were typed for this day after its count. */
  hasLaterCash: boolean;
  /** When the count that the day opens with was typed; "" if there is none. */
  openedAt: string;
  /** The day's closes, the one that stands first. There are several only if phones closed it unknown to each other. */
  closes: Report[];
};

/** `reports` is oldest first, and so is the result within a day. */
const closesIn = (reports: Report[]) =>
  reports.filter(({ purpose }) => purpose === 'dayClose').sort((a, b) => compareText(a.date, b.date));

/** A day opens with the last count before it, and the cash entries of the days between. */
export function trailBefore(date: string, reports: Report[]): CashTrail | undefined {
  const lastClose = closesIn(reports).findLast((close) => close.date < date);
  return lastClose && { lastClose, from: addDays(lastClose.date, 1), to: addDays(date, -1) };
}

/** `trailPaise` is the cash received less the cash given on the days of `trailBefore`. */
export function dayBook(date: string, entries: NamedEntry[], reports: Report[], trailPaise: number): DayBook {
  const trail = trailBefore(date, reports);
  const cash = entries.filter(({ mode }) => mode === 'cash');
  const cashIn = figureOf(cash, MONEY.moneyIn, (entry) => entry);
  const cashOut = figureOf(cash, MONEY.moneyOut, (entry) => entry);
  const closes = closesIn(reports)
    .filter((close) => close.date === date)
    .reverse();
  const [close] = closes;

  const rows: TableRow[] = [
    { key: 'in', cells: [cashIn] },
    { key: 'out', cells: [cashOut] },
  ];
  let closingPaise: number | null = null;
  if (trail) {
    const openingPaise = trail.lastClose.countedPaise + trailPaise;
    closingPaise = openingPaise + cashIn.value - cashOut.value;
    rows.unshift({ key: 'opening', cells: [{ value: openingPaise, cashTrail: trail }] });
    rows.push({ key: 'closing', cells: [{ value: closingPaise, cashTrail: { ...trail, to: date } }] });
  }
  if (close) rows.push({ key: 'counted', cells: [{ value: close.countedPaise }] });
  if (close && closingPaise !== null)
    rows.push({ key: 'difference', cells: [{ value: close.countedPaise - closingPaise }] });
  const money = entries.filter(({ meaning }) => movedMoney(meaning));
  const tables: Table[] = [
    { id: 'cash', by: 'cash', columns: ['amount'], rows },
    tabulateEntries(money, { id: 'modes', by: 'mode', measures: MONEY, keys: PAID_MODES }),
    listEntries(entries, 'entries', paidForBills(entries)),
  ];
  const hasLaterCash = cash.some(({ createdAt }) => close !== undefined && createdAt > close.createdAt);
  return { tables, closingPaise, hasLaterCash, openedAt: trail?.lastClose.createdAt ?? '', closes };
}
