import { useMemo, useState } from 'react';
import type { EntryRef } from '../../ledger/kinds/entry';
import type { LogLine } from '../../ledger/logs/logs';
import { useBook } from '../store/open-book';
import { readCustomerLog, readEntryLog } from './read-logs';

const LINES_AT_A_TIME = 50;

/** Newest first. */
export function useEntryLog(entry: EntryRef): LogLine[] | undefined {
  return useBook((book) => book.read((tables) => readEntryLog(tables, entry)), entry.id);
}

/** Newest first. The whole log is read at once, since the oldest entry may hold the newest change. */
export function useCustomerLog(
  customerId: string,
): { lines: LogLine[]; hasMore: boolean; loadMore(): void } | undefined {
  const [shown, setShown] = useState(LINES_AT_A_TIME);
  const log = useBook((book) => book.read((tables) => readCustomerLog(tables, customerId)), customerId);
  return useMemo(
    () =>
      log && {
        lines: log.slice(0, shown),
        hasMore: log.length > shown,
        loadMore: () => setShown(shown + LINES_AT_A_TIME),
      },
    [log, shown],
  );
}
