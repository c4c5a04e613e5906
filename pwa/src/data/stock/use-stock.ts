import { isDate, localDate } from '../../ledger/dates';
import { hasInvoices } from '../../ledger/plans';
import { readItemList } from '../items/read-items';
import { useProfile } from '../profile/use-profile';
import { usePagedBook } from '../store/live/use-paged-book';
import { useBook } from '../store/open-book';
import type { Tables } from '../store/tables';
import { readMargins } from './read-margins';
import { readCountedAfter, readLevels, readLines } from './read-stock';

/** The shop has switched stock on, and its plan allows it. */
export function useKeepsStock(): boolean {
  const shop = useProfile();
  return Boolean(shop?.usesStock && (!shop.plansEnforced || hasInvoices(shop.plan)));
}

/** Null for a shop that keeps no stock, which reads nothing for it. */
export function useLevels() {
  const keepsStock = useKeepsStock();
  return useBook(async (book) => (keepsStock ? await book.read(readLevels) : null), `levels ${keepsStock}`);
}

async function readStock(tables: Tables) {
  const [items, levelOf] = await Promise.all([readItemList(tables), readLevels(tables)]);
  return levelOf && { items, levelOf };
}

/** Null until a first sync has ended. */
export const useStock = () => useBook((book) => book.read(readStock), 'stock');

export const useStockLines = (itemId: string) =>
  usePagedBook((book, limit) => book.read((tables) => readLines(tables, itemId, limit)), `stock ${itemId}`);

export const useMargins = ({ from, to }: { from: string; to: string }) =>
  useBook((book) => readMargins(book, { from, to }), `margins ${from} ${to}`);

export function useCountedAfter(itemIds: string[], date: string): string[] | undefined {
  const mayBe = useKeepsStock() && isDate(date) && date < localDate();
  return useBook(
    async (book) => (mayBe ? await book.read((tables) => readCountedAfter(tables, itemIds, date)) : []),
    `counted ${mayBe} ${date} ${itemIds.join()}`,
  );
}
