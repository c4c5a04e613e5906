import { addPeriod, addTotals, duePaise, emptyPeriod, emptyTotals } from '../../ledger/balance';
import type { PeriodTotals, Totals } from '../../ledger/balance';
import { monthOf } from '../../ledger/dates';
import { compareText } from '../../ledger/text';
import { readOverlay, type Overlay } from './overlay';
import { isWhole, readBalances } from './read-balances';
import { findCustomers } from './read-customers';
import type { Tables } from './tables';
import { countInMonth } from './tallies';

export type DateRange = { from?: string; to?: string };

export type ShopTotals = {
  /** Null while it is not known, early in a first sync. */
  totals: (Totals & { toCollectPaise: number; toPayPaise: number }) | null;
  /** Not counting archived ones. */
  customers: number;
};

export function isInRange(date: string, { from, to }: DateRange): boolean {
  return (!from || date >= from) && (!to || date <= to);
}

/** The months in a range that have held an entry, newest first. */
export async function readMonthNames(tables: Tables, overlay: Overlay, { from, to }: DateRange): Promise<string[]> {
  const months = new Set(await tables.months.toCollection().primaryKeys());
  for (const entry of overlay.shownEntries) months.add(monthOf(entry.date));
  const range = { from: from && monthOf(from), to: to && monthOf(to) };
  return [...months].filter((month) => isInRange(month, range)).sort((a, b) => compareText(b, a));
}

/** The totals of each day in a month that has entries, newest first. */
async function readDays(tables: Tables, overlay: Overlay, month: string): Promise<PeriodTotals[]> {
  const totals = (await tables.months.get(month)) ?? { month, days: {} };
  for (const { confirmed, shown } of overlay.entries.values()) {
    if (confirmed && monthOf(confirmed.date) === month) countInMonth(totals, confirmed, -1);
    if (shown && monthOf(shown.date) === month) countInMonth(totals, shown, 1);
  }
  return Object.values(totals.days).sort((a, b) => compareText(b.period, a.period));
}

/** The latest `count` days or months that have entries, oldest first; null until every entry has arrived. */
export async function readPeriodTotals(tables: Tables, by: 'day' | 'month', count: number) {
  if (!(await isWhole(tables))) return null;
  const overlay = await readOverlay(tables);
  const periods: PeriodTotals[] = [];
  for (const month of await readMonthNames(tables, overlay, {})) {
    if (periods.length >= count) break;
    const days = await readDays(tables, overlay, month);
    const whole = emptyPeriod(month);
    for (const day of days) addPeriod(whole, day);
    periods.push(...(by === 'month' && days.length > 0 ? [whole] : days));
  }
  return periods.slice(0, count).reverse();
}

/** The totals of each day in a range that has entries. They are partial until every entry has arrived. */
export async function readRangeDays(tables: Tables, range: DateRange): Promise<PeriodTotals[]> {
  const overlay = await readOverlay(tables);
  const months = await readMonthNames(tables, overlay, range);
  const days = await Promise.all(months.map((month) => readDays(tables, overlay, month)));
  return days.flat().filter((day) => isInRange(day.period, range));
}

/** The totals of a range of dates, read from no page; null until every entry has arrived. */
export async function readRangeTotals(tables: Tables, range: DateRange): Promise<Totals | null> {
  if (!(await isWhole(tables))) return null;
  const totals = emptyTotals();
  for (const day of await readRangeDays(tables, range)) addTotals(totals, day);
  return totals;
}

export async function readShopTotals(tables: Tables): Promise<ShopTotals> {
  const overlay = await readOverlay(tables);
  const customers = [...(await findCustomers(tables, overlay)).values()].filter(({ archived }) => !archived).length;
  const balances = await readBalances(tables, overlay);
  if (!balances) return { totals: null, customers };
  const totals = { ...emptyTotals(), toCollectPaise: 0, toPayPaise: 0 };
  for (const [customerId, balance] of balances) {
    addTotals(totals, balance);
    const due = customerId === '' ? 0 : duePaise(balance);
    totals[due > 0 ? 'toCollectPaise' : 'toPayPaise'] += Math.abs(due);
  }
  return { totals, customers };
}
