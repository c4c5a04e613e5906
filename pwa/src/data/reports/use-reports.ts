import type { NewReport, Report } from '../../ledger/kinds/report';
import type { DayBook } from '../../ledger/reports/day-book';
import type { Part, ResolvedPart, Table } from '../../ledger/reports/table';
import type { EntrySummary } from '../../ledger/search/index-filter';
import { commit } from '../commands';
import { findEntriesOf } from '../entries/read-ledger';
import { useBook } from '../store/open-book';
import type { SaveOptions } from '../store/queue';
import { deleteRow } from '../store/write-rows';
import { makeReport, type ReportOrder } from './make-report';
import { ifCopyComplete, readDayBook } from './read-reports';
import * as saved from './saved-reports';

/** Null until a first sync has ended. */
export function useReport(order: ReportOrder): Table[] | null | undefined {
  return useBook((book) => makeReport(book, order), JSON.stringify(order));
}

/** Null until a first sync has ended. */
export function useDayBook(date: string): DayBook | null | undefined {
  return useBook((book) => ifCopyComplete(book, () => readDayBook(book, date)), date);
}

/** The parts of a figure, with the entries themselves where a report knew only what the month indexes hold. */
export function useResolvedParts(parts: Part[]): ResolvedPart[] | undefined {
  return useBook(
    async (book) => {
      const summaries = parts.flatMap(({ source }): EntrySummary[] => ('id' in source ? [] : [source]));
      const entries = await book.read((tables) => findEntriesOf(tables, summaries));
      return parts.flatMap(({ source, value }) => {
        const resolved = 'id' in source ? source : entries.get(source);
        return resolved ? { source: resolved, value } : [];
      });
    },
    'parts',
    [parts],
  );
}

/** Oldest first. */
export function useSavedReports(): Report[] | undefined {
  return useBook((book) => book.read(saved.readReports), 'saved')?.filter(({ purpose }) => purpose === 'custom');
}

/** `id` is made when the form opens, so a double tap is one row. */
export function saveReport(id: string, fields: NewReport, options?: SaveOptions): Promise<void> {
  return commit((tx) => saved.saveReport(tx, id, fields), options);
}

export function deleteReport(id: string): Promise<void> {
  return commit(async (tx) => void (await deleteRow(tx, 'report', id)));
}
