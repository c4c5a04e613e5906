import { readPeriodFigures, readShopFigures, type PeriodFigures, type ShopFigures } from './read-figures';
import { useBook } from '../store/open-book';

export type { ShopFigures };

export function useShopFigures(): ShopFigures | undefined {
  return useBook((book) => book.read(readShopFigures), 'shop');
}

/** The latest `count` days or months that have entries, oldest first; null until a first sync has ended. */
export function usePeriodFigures(by: 'day' | 'month', count: number): PeriodFigures[] | null | undefined {
  return useBook((book) => readPeriodFigures(book, by, count), by, [count]);
}
