import { useMemo, useState } from 'react';
import type { Accounts } from '../../ledger/customers/accounts';
import type { Figures } from '../../ledger/entries/figures';
import { customerNumbers, type Selection } from '../../ledger/search/index-filter';
import type { MonthIndex } from '../../ledger/search/month-index';
import { cacheSoundKeys } from '../../ledger/search/search';
import { isCopyComplete } from '../customers/read-balances';
import { readLedgerFigures } from '../reports/read-figures';
import type { Book } from '../store/book';
import { usePagedBook } from '../store/live/use-paged-book';
import { currentBook, useBook } from '../store/open-book';
import type { Tables } from '../store/tables';
import { keptPageKeys, keptPages, PAGES_KEPT } from './kept-pages';
import { readFolded, type LedgerLine } from './read-folded';
import { visitMonthIndexes } from './read-month-indexes';
import type { Paged } from './use-entries';

/** `complete` is read first, so that a list that is empty and complete truly has nothing in it. */
async function readList(book: Book, selection: Selection, limit: number) {
  const [complete, list] = await Promise.all([book.read(isCopyComplete), readFolded(book, selection, limit)]);
  return { ...list, complete, selection };
}

export type Ledger = Paged<LedgerLine> & { complete: boolean; selection: Selection };

/** The answer to the last selection stays until this one's has come, and says which it is. */
export function useLedger(selection: Selection): Ledger | undefined {
  const { from, to, withDeleted, filter } = selection;
  const steady = useMemo(() => ({ from, to, withDeleted, filter }), [from, to, withDeleted, filter]);
  const [opening] = useState(steady);
  return usePagedBook(
    (book, limit) => readList(book, steady, limit),
    'ledger',
    [steady],
    // The list that a page opens with may have to reach back to where it was scrolled to.
    { restart: steady === opening ? undefined : steady },
  );
}

/** Of everything that is selected. They are null while being counted, and until a first sync has ended. */
export function useLedgerTotals(selection: Selection | undefined): Figures | null {
  const counted = useBook(
    async (book) => selection && { totals: await readLedgerFigures(book, selection), selection },
    'ledger',
    [selection],
  );
  // One filter's totals must not show above another's list.
  return counted && counted.selection === selection ? counted.totals : null;
}

/** A first letter finds its screenful among the newest entries. */
const MONTHS_FETCHED = 2;

async function fetchPagesOf(tables: Tables, month: string): Promise<void> {
  const keys = await keptPageKeys(tables, [month]);
  if (keys.length <= PAGES_KEPT / MONTHS_FETCHED) await keptPages(tables, keys);
}

const NOTES_CACHED = 5000;

/**
 * Brings the month indexes and the newest pages into memory while the keyboard opens, and sounds out the names and the newest notes. It
 * returns what stops it, which must be called before the search, or the two would take turns.
 */
export function prepareLedgerSearch(): () => void {
  let isStopped = false;
  let months = 0;
  const book = currentBook();
  const notes = new Set<string>();
  function prepare(monthIndex: MonthIndex, { customers }: Accounts) {
    if (months++ === 0) cacheSoundKeys(Array.from(customers.values(), ({ name }) => name));
    if (isStopped) return false;
    if (months <= MONTHS_FETCHED) book.peek((tables) => fetchPagesOf(tables, monthIndex.month)).catch(() => null);
    customerNumbers(monthIndex);
    if (notes.size < NOTES_CACHED)
      cacheSoundKeys(monthIndex.notes.filter((note) => !notes.has(note) && notes.add(note)));
    return true;
  }
  // If storage fails, the search will too, and say so.
  visitMonthIndexes(book, {}, prepare, { reach: 'ahead' }).catch(() => null);
  return () => void (isStopped = true);
}
