// What the owner chose for a report. It lives in the page's address, and a saved report keeps the same text.
import { addDays, isDate } from '../dates';
import { ENTRY_TYPES, MODES } from '../kinds/entry';
import { periodDates, PERIODS, type LedgerFilter } from '../search/ledger-filter';
import { GROUPINGS, type Grouping } from './table';

export const REPORT_NAMES = ['day', 'dues', 'credit', 'customers', 'spending', 'gst', 'custom'] as const;
export type ReportName = (typeof REPORT_NAMES)[number];

export const REPORT_PERIODS = [...PERIODS, 'lastQuarter', 'twelveMonths', 'dates'] as const;
export type Period = (typeof REPORT_PERIODS)[number];

/** An empty filter lets everything through. `from` and `to` count only when the period is `dates`. */
export type Choices = Omit<LedgerFilter, 'withDeleted'> & {
  period: Period;
  customerId: string;
  text: string;
  by: Grouping;
};

/** Anything that cannot be read takes its usual value. */
export function readChoices(query: string, usualPeriod: Period = 'thisMonth'): Choices {
  const given = new URLSearchParams(query);
  const text = (name: string) => given.get(name) ?? '';
  const date = (name: string) => (isDate(text(name)) ? text(name) : '');
  const oneOf = <T>(name: string, values: readonly T[]) => values.find((value) => value === given.get(name));
  return {
    period: oneOf('period', REPORT_PERIODS) ?? usualPeriod,
    from: date('from'),
    to: date('to'),
    type: oneOf('type', ENTRY_TYPES) ?? '',
    mode: oneOf('mode', MODES) ?? '',
    category: text('category'),
    customerId: text('customerId'),
    text: text('text'),
    by: oneOf('by', GROUPINGS) ?? 'category',
  };
}

export function queryOf(choices: Choices): string {
  const kept = choices.period === 'dates' ? choices : { ...choices, from: '', to: '' };
  return String(new URLSearchParams(Object.entries(kept).filter(([, value]) => value !== '')));
}

function monthStart(today: string, monthsBack: number): string {
  return new Date(Date.UTC(Number(today.slice(0, 4)), Number(today.slice(5, 7)) - 1 - monthsBack))
    .toISOString()
    .slice(0, 10);
}

/** A named period moves with the calendar, so a saved "this month" is always the current one. */
export function datesOf({ period, from, to }: Choices, today: string): { from: string; to: string } {
  if (period === 'dates') return { from, to };
  if (period === 'twelveMonths') return { from: monthStart(today, 11), to: addDays(monthStart(today, -1), -1) };
  if (period !== 'lastQuarter') return periodDates(period, today);
  const intoQuarter = (Number(today.slice(5, 7)) - 1) % 3;
  return { from: monthStart(today, intoQuarter + 3), to: addDays(monthStart(today, intoQuarter), -1) };
}
