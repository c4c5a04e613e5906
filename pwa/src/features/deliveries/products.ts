// What the shop delivers, as its standing orders tell. There is no list of products to keep.
import { isServed, type HomeOrder } from '../../data/deliveries/read-orders';
import { termsOn } from '../../ledger/deliveries/schedule';
import { groupBy } from '../../ledger/maps';

export const productKey = ({ name, unit }: { name: string; unit: string }) =>
  `${name.trim().toLowerCase()}\0${unit.toLowerCase()}`;

export const isCharge = ({ repeat }: { repeat: string }) => repeat === 'monthly';

/** It has days left on or after a date. */
export const isRunning = (order: HomeOrder, date: string) =>
  isServed(order) && (!order.endDate || order.endDate >= date);

export const countHomes = (orders: readonly HomeOrder[]) => new Set(orders.map(({ home }) => home.id)).size;

export const largestFirst = <T>(groups: Map<unknown, T[]>) => [...groups.values()].sort((a, b) => b.length - a.length);

/** The orders that run on a date, by product and then by their rate on that date, the commonest first. */
export function productsOf(orders: readonly HomeOrder[], date: string) {
  const running = orders.filter((order) => isRunning(order, date));
  const rateOf = (order: HomeOrder) => termsOn(order, date).ratePaise;
  return largestFirst(groupBy(running, productKey)).map((alike) => ({
    key: productKey(alike[0]!),
    name: alike[0]!.name,
    orders: alike,
    rates: largestFirst(groupBy(alike, rateOf)).map((orders) => ({ ratePaise: rateOf(orders[0]!), orders })),
  }));
}
