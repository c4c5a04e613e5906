import type { HomeOrder } from '../../../data/deliveries/read-orders';
import type { OrderChange } from '../../../ledger/kinds/order-change';
import { groupBy } from '../../../ledger/maps';
import { isRunning } from '../products';

/** The pauses that are not over by a date, with those of the same days together. */
export function pausesFrom(orders: readonly HomeOrder[], date: string): OrderChange[][] {
  const pauses = orders
    .flatMap((order) => (isRunning(order, date) ? order.changes : []))
    .filter(({ purpose, endDate }) => purpose === 'pause' && (!endDate || endDate >= date));
  return [...groupBy(pauses, ({ startDate, endDate }) => startDate + endDate).values()];
}
