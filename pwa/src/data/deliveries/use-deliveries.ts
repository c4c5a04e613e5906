import { disputesIn } from '../../ledger/deliveries/disputes';
import { isCopyComplete } from '../customers/read-balances';
import { useBook } from '../store/open-book';
import { sharedQuery, useSharedQuery } from '../store/shared-query';
import { readDay, readOrderMonth, readUnmarkedDays } from './read-day';
import { isServed, readOrders } from './read-orders';

const everyOrder = sharedQuery((book) => book.read(readOrders));

export const useOrders = () => useSharedQuery(everyOrder);

export const useDay = (date: string) => useBook((book) => book.read((tables) => readDay(tables, date)), date);

/** Null until a first sync has ended, since a day that has not arrived would look unmarked. */
export function useOrderMonth(orderId: string, month: string) {
  return useBook(
    (book) =>
      book.read(async (tables) => ((await isCopyComplete(tables)) ? readOrderMonth(tables, orderId, month) : null)),
    `${orderId} ${month}`,
  );
}

export function useUnmarkedDays(from: string, to: string) {
  return useBook((book) => book.read((tables) => readUnmarkedDays(tables, from, to)), `${from} ${to}`);
}

export function useDisputes() {
  return useBook(async (book) => disputesIn((await book.read(readOrders)).filter(isServed)), 'disputes');
}
