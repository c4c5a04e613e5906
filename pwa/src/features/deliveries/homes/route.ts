import { isServed, type HomeOrder } from '../../../data/deliveries/read-orders';
import type { OrderChange } from '../../../ledger/kinds/order-change';
import { groupBy } from '../../../ledger/maps';
import { pausesFrom } from '../orders/pauses-from';
import { isRunning } from '../products';

export type Home = { id: string; name: string; orders: HomeOrder[]; isStopped: boolean };

/** In route order, and then those whose orders have all ended. */
export function homesOf(orders: readonly HomeOrder[], today: string): Home[] {
  const homes = [...groupBy(orders.filter(isServed), ({ home }) => home.id)].map(([id, all]) => {
    const running = all.filter((order) => isRunning(order, today));
    return { id, name: all[0]!.home.name, orders: running.length > 0 ? running : all, isStopped: running.length === 0 };
  });
  return homes.sort((a, b) => Number(a.isStopped) - Number(b.isStopped));
}

/** A pause that most homes share is the shop's own holiday, and is ended for them all at once. */
export function holidaysOf(served: readonly Home[], today: string): OrderChange[][] {
  if (served.length <= 2) return [];
  const orders = served.flatMap((home) => home.orders);
  const homeOf = new Map(orders.map(({ id, home }) => [id, home.id]));
  return pausesFrom(orders, today).filter(
    (pauses) => new Set(pauses.map(({ standingOrderId }) => homeOf.get(standingOrderId))).size > served.length / 2,
  );
}

/** One takes another's place, and those between close up. */
export function moved<T>(route: readonly T[], from: number, to: number): T[] {
  return route.toSpliced(from, 1).toSpliced(to, 0, route[from]!);
}

/** A-9 comes before A-10. */
export function byName<T extends { name: string }>(route: readonly T[]): T[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return route.toSorted((a, b) => compare(a.name, b.name));
}
