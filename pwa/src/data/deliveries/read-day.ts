import { datesOf } from '../../ledger/bills/months';
import { addDays, monthOf } from '../../ledger/dates';
import { markOf, type Mark } from '../../ledger/deliveries/delivery';
import { fallsOn, isDue, pauseOn, termsOn, type Terms } from '../../ledger/deliveries/schedule';
import type { Entry } from '../../ledger/kinds/entry';
import type { OrderChange } from '../../ledger/kinds/order-change';
import { getOrAdd, memoised } from '../../ledger/maps';
import { isCopyComplete } from '../customers/read-balances';
import { entriesIn, readPageKeys } from '../entries/store/pages';
import { cachedRead } from '../store/cache';
import { readOverlay, type Overlay } from '../store/overlay';
import type { Tables } from '../store/tables';
import { isServed, readOrders, type HomeOrder } from './read-orders';

/** One order on one date. `mark` is null until the day is marked, and has no quantity for a skip. */
export type Stop = {
  order: HomeOrder;
  date: string;
  usual: Terms;
  pause: OrderChange | undefined;
  /** It is one of the order's days, and is not paused. */
  isDue: boolean;
  entry: Entry | null;
  mark: Mark | null;
};

/** By date and order. */
type Month = Map<string, Map<string, Entry>>;

function addDeliveries(days: Month, entries: readonly Entry[]): Month {
  for (const entry of entries)
    if (entry.standingOrderId) getOrAdd(days, entry.date, () => new Map()).set(entry.standingOrderId, entry);
  return days;
}

const unsentIn = memoised((overlay: Overlay) => addDeliveries(new Map(), overlay.shownEntries));

/** Filled as months are asked for, and emptied when any page changes. */
const readKnownMonths = cachedRead('pages', async () => new Map<string, Month>());

async function readConfirmed(tables: Tables, month: string): Promise<Month> {
  const known = await readKnownMonths(tables);
  if (known.has(month)) return known.get(month)!;
  const days: Month = new Map();
  for (const page of await tables.pages.bulkGet(await readPageKeys(tables, month))) {
    if (String(page?.columns).includes('standingOrderId')) addDeliveries(days, entriesIn(page));
  }
  known.set(month, days);
  return days;
}

/** Finds an order's entry on any date of a month, as the screens show it. */
export async function findDeliveries(tables: Tables, month: string) {
  const [overlay, confirmed] = await Promise.all([readOverlay(tables), readConfirmed(tables, month)]);
  const unsent = unsentIn(overlay);
  return (orderId: string, date: string): Entry | null =>
    unsent.get(date)?.get(orderId) ?? confirmed.get(date)?.get(orderId) ?? null;
}

export function stopOf(order: HomeOrder, date: string, entry: Entry | null): Stop {
  const pause = pauseOn(order, date);
  const isDue = isServed(order) && fallsOn(order, date) && !pause;
  return { order, date, usual: termsOn(order, date), pause, isDue, entry, mark: markOf(entry) };
}

/** Those that are due, paused or marked, in route order. Until the copy is `complete`, a mark may be missing. */
export async function readDay(tables: Tables, date: string) {
  const [orders, complete] = await Promise.all([readOrders(tables), isCopyComplete(tables)]);
  const find = orders.length > 0 ? await findDeliveries(tables, monthOf(date)) : () => null;
  const all = orders.map((order) => stopOf(order, date, find(order.id, date)));
  const isListed = ({ order, mark }: Stop) => mark !== null || (isServed(order) && fallsOn(order, date));
  /** Homes that could be given something although it is not their day. */
  const others = all.filter((stop) => !isListed(stop) && isServed(stop.order));
  return { stops: all.filter(isListed), others, complete };
}

/** Every day of an order's month, due or not, for a calendar. */
export async function readOrderMonth(tables: Tables, orderId: string, month: string): Promise<Stop[]> {
  const order = (await readOrders(tables)).find(({ id }) => id === orderId);
  if (!order) return [];
  const find = await findDeliveries(tables, month);
  return datesOf(month).map((date) => stopOf(order, date, find(orderId, date)));
}

/** The days from one date to another that still have orders to mark, oldest first. None while the copy is incomplete. */
export async function readUnmarkedDays(tables: Tables, from: string, to: string) {
  const orders = (await readOrders(tables)).filter(isServed);
  const days: { date: string; orders: HomeOrder[] }[] = [];
  if (orders.length === 0 || !(await isCopyComplete(tables))) return days;
  for (let date = from; date <= to; date = addDays(date, 1)) {
    if (!orders.some((order) => isDue(order, date))) continue;
    const find = await findDeliveries(tables, monthOf(date));
    // Nearly all are marked, which is the cheaper test.
    const unmarked = orders.filter((order) => !markOf(find(order.id, date)) && isDue(order, date));
    if (unmarked.length > 0) days.push({ date, orders: unmarked });
  }
  return days;
}
