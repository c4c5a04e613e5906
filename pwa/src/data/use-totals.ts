import type { PeriodTotals } from '../ledger/balance';
import { readPeriodTotals, readShopTotals, type ShopTotals } from './book/read-totals';
import { useBook } from './open-book';

export type { ShopTotals };

export function useShopTotals(): ShopTotals | undefined {
  return useBook((book) => book.read(readShopTotals), 'shop');
}

/** The latest `count` days or months that have entries, oldest first; null until a first sync has ended. */
export function usePeriodTotals(by: 'day' | 'month', count: number): PeriodTotals[] | null | undefined {
  return useBook((book) => book.read((tables) => readPeriodTotals(tables, by, count)), by, [count]);
}
