import { monthOf } from '../../ledger/dates';
import { cashPaise } from '../../ledger/entries/closed-days';
import { sumOf } from '../../ledger/gst/tax';
import type { Entry } from '../../ledger/kinds/entry';
import { compareText } from '../../ledger/text';
import { readOverlay, type Overlay } from '../store/overlay';
import type { Tables } from '../store/tables';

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

/** The cash received less the cash given in a range. It is partial until every entry has arrived. */
export async function readCashPaise(tables: Tables, range: DateRange): Promise<number> {
  const overlay = await readOverlay(tables);
  const months = await tables.months.bulkGet(await readMonthNames(tables, overlay, range));
  const confirmedDays = months.flatMap((month) => Object.entries(month?.days ?? {}));
  const cashOf = (entry: Entry | null) => (entry && isInRange(entry.date, range) ? cashPaise(entry) : 0);
  return (
    sumOf(confirmedDays, ([date, paise]) => (isInRange(date, range) ? paise : 0)) +
    sumOf([...overlay.entries.values()], ({ confirmed, shown }) => cashOf(shown) - cashOf(confirmed))
  );
}
