import type { DayBook } from '../ledger/reports/day-book';
import type { Table } from '../ledger/reports/table';
import type { Report } from '../ledger/rows';
import * as kept from './book/kept-reports';
import { makeReport, type ReportOrder } from './book/make-report';
import { ifWhole, readDayBook } from './book/read-reports';
import { commit } from './commands';
import { useBook } from './open-book';

/** Null until a first sync has ended. */
export function useReport(order: ReportOrder): Table[] | null | undefined {
  return useBook((book) => makeReport(book, order), JSON.stringify(order));
}

/** Null until a first sync has ended. */
export function useDayBook(date: string): DayBook | null | undefined {
  return useBook((book) => ifWhole(book, () => readDayBook(book, date)), date);
}

/** Oldest first. */
export function useSavedReports(): Report[] | undefined {
  return useBook((book) => book.read(kept.readReports), 'saved')?.filter(({ purpose }) => purpose === 'custom');
}

/** `id` is made when the form opens, so a double tap is one row. */
export function keepReport(id: string, fields: kept.NewReport): Promise<void> {
  return commit((pen) => kept.keepReport(pen, id, fields));
}

export function deleteReport(id: string): Promise<void> {
  return commit((pen) => kept.deleteReport(pen, id));
}
