import type { DayBook } from '../../ledger/reports/day-book';
import type { Part, Table, WholePart } from '../../ledger/reports/table';
import type { Report } from '../../ledger/kinds/rows';
import type { Brief } from '../../ledger/search/index-filter';
import * as kept from './saved-reports';
import { makeReport, type ReportOrder } from './make-report';
import { findEntriesOf } from '../entries/read-ledger';
import { ifWhole, readDayBook } from './read-reports';
import { commit } from '../commands';
import type { SaveOptions } from '../store/queue';
import { useBook } from '../store/open-book';

/** Null until a first sync has ended. */
export function useReport(order: ReportOrder): Table[] | null | undefined {
  return useBook((book) => makeReport(book, order), JSON.stringify(order));
}

/** Null until a first sync has ended. */
export function useDayBook(date: string): DayBook | null | undefined {
  return useBook((book) => ifWhole(book, () => readDayBook(book, date)), date);
}

/** The parts of a figure, with the entries themselves where a report knew only what the digests hold. */
export function useWholeParts(parts: Part[]): WholePart[] | undefined {
  return useBook(
    async (book) => {
      const briefs = parts.flatMap(({ source }): Brief[] => ('id' in source ? [] : [source]));
      const entries = await book.read((tables) => findEntriesOf(tables, briefs));
      return parts.flatMap(({ source, value }) => {
        const whole = 'id' in source ? source : entries.get(source);
        return whole ? { source: whole, value } : [];
      });
    },
    'parts',
    [parts],
  );
}

/** Oldest first. */
export function useSavedReports(): Report[] | undefined {
  return useBook((book) => book.read(kept.readReports), 'saved')?.filter(({ purpose }) => purpose === 'custom');
}

/** `id` is made when the form opens, so a double tap is one row. */
export function keepReport(id: string, fields: kept.NewReport, options?: SaveOptions): Promise<void> {
  return commit((pen) => kept.keepReport(pen, id, fields), options);
}

export function deleteReport(id: string): Promise<void> {
  return commit((pen) => kept.deleteReport(pen, id));
}
