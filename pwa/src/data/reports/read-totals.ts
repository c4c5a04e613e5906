import { monthOf } from '../../ledger/dates';
import type { PeriodTotals } from '../../ledger/entries/balance';
import type { Entry } from '../../ledger/kinds/entry';
import { compareText } from '../../ledger/text';
import { readOverlay, type Overlay } from '../store/overlay';
import type { Tables } from '../store/tables';
import { countInMonth } from '../entries/store/tallies';

export type DateRange = { from?: string; to?: string };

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

/** The totals of each day that has entries in these months, newest first. */
async function readDays(tables: Tables, overlay: Overlay, names: string[]): Promise<PeriodTotals[]> {
  const stored = await tables.months.bulkGet(names);
  const months = new Map(names.map((month, index) => [month, stored[index] ?? { month, days: {} }]));
  function countIfHere(entry: Entry | null, sign: 1 | -1) {
    const totals = entry && months.get(monthOf(entry.date));
    if (totals) countInMonth(totals, entry, sign);
  }
  for (const { confirmed, shown } of overlay.entries.values()) {
    countIfHere(confirmed, -1);
    countIfHere(shown, 1);
  }
  return [...months.values()]
    .flatMap(({ days }) => Object.values(days))
    .sort((a, b) => compareText(b.period, a.period));
}

/** The totals of each day in a range that has entries. They are partial until every entry has arrived. */
export async function readRangeDays(tables: Tables, range: DateRange): Promise<PeriodTotals[]> {
  const overlay = await readOverlay(tables);
  const months = await readMonthNames(tables, overlay, range);
  return (await readDays(tables, overlay, months)).filter((day) => isInRange(day.period, range));
}
