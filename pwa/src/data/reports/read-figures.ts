// Totals by meaning. The whole book's come from the balances, and any part's from the month indexes.
import { monthOf } from '../../ledger/dates';
import { addFigure, figuresOf, noFigures, type Figures } from '../../ledger/entries/figures';
import { scanner, type EntrySummary, type DaySum, type Selection } from '../../ledger/search/index-filter';
import { compareText } from '../../ledger/text';
import type { Book } from '../store/book';
import { findAccounts } from '../customers/find-customers';
import { readOverlay } from '../store/overlay';
import { isCopyComplete, readBalances } from '../customers/read-balances';
import { visitMonthIndexes, visitSummaries } from '../entries/read-month-indexes';
import type { Tables } from '../store/tables';

export type ShopFigures = {
  /** Null until a first sync has ended. */
  figures: Figures | null;
  /** Not counting suppliers, nor archived or merged customers. */
  customers: number;
};

export async function readShopFigures(tables: Tables): Promise<ShopFigures> {
  const overlay = await readOverlay(tables);
  const [accounts, balances] = await Promise.all([findAccounts(tables, overlay), readBalances(tables, overlay)]);
  return {
    figures: balances && figuresOf(Array.from(balances, ([id, balance]) => [balance, accounts.of(id).party])),
    customers: [...accounts.customers.values()].filter(
      ({ id, kind, archived }) => kind === 'customer' && !archived && !accounts.survivors.has(id),
    ).length,
  };
}

function countIn(figures: Figures, sum: EntrySummary): true {
  const { meaning, amountPaise, entries, deleted } = sum as DaySum;
  if (deleted) return true;
  addFigure(figures, meaning, amountPaise);
  figures.entries += entries;
  return true;
}

/** The figures of everything that is selected; null until every entry has arrived. */
export async function readLedgerFigures(book: Book, selection: Selection): Promise<Figures | null> {
  if (!(await book.read(isCopyComplete))) return null;
  if (!selection.filter && !selection.from && !selection.to) return (await book.read(readShopFigures)).figures;
  const figures = noFigures();
  await visitSummaries(book, selection, (sum) => countIn(figures, sum), { reach: 'far', summed: true });
  return figures;
}

export type PeriodFigures = Figures & { period: string };

/** The latest `count` days or months that have entries, oldest first; null until every entry has arrived. */
export async function readPeriodFigures(
  book: Book,
  by: 'day' | 'month',
  count: number,
): Promise<PeriodFigures[] | null> {
  if (!(await book.read(isCopyComplete))) return null;
  const periods = new Map<string, PeriodFigures>();
  function countInPeriod(sum: EntrySummary) {
    const period = by === 'day' ? sum.date : monthOf(sum.date);
    if (!periods.has(period)) periods.set(period, { ...noFigures(), period });
    return countIn(periods.get(period)!, sum);
  }
  await visitMonthIndexes(
    book,
    {},
    (monthIndex, accounts) =>
      scanner({}, accounts, { summed: true })(monthIndex, countInPeriod) && periods.size < count,
    { reach: 'near' },
  );
  return [...periods.values()].sort((a, b) => compareText(a.period, b.period)).slice(-count);
}
