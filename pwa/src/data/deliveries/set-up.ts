// What the forms of a standing order save, each in one commit.
import { BahiError } from '../../ledger/bahi-error';
import { addDays, monthOf } from '../../ledger/dates';
import { markOf } from '../../ledger/deliveries/delivery';
import { isDue, termsOn, type Terms } from '../../ledger/deliveries/schedule';
import type { NewCustomer } from '../../ledger/kinds/customer';
import type { NewStandingOrder, StandingOrderFields } from '../../ledger/kinds/standing-order';
import { isCopyComplete } from '../customers/read-balances';
import { addCustomer, type Opening } from '../customers/write-customers';
import type { WriteTx } from '../store/queue';
import { findDeliveries } from './read-day';
import type { HomeOrder } from './read-orders';
import { markStops, type Marking } from './write-marks';
import { addOrder, editOrder, pauseOrders, setTerms } from './write-orders';

/** From the start of the month so many days ago, which covers every day that is offered or is yet to be billed. */
const SETTLED_DAYS = 31;

/** They join the end of the route, in this order. */
export async function addOrders(tx: WriteTx, orders: readonly { id: string; fields: NewStandingOrder }[]) {
  for (const { id, fields } of orders) await addOrder(tx, id, fields);
}

export async function addHome(
  tx: WriteTx,
  customer: { id: string; fields: NewCustomer; opening?: Opening },
  order: { id: string; fields: Omit<NewStandingOrder, 'customerId'> },
) {
  const customerId = await addCustomer(tx, customer.id, customer.fields, customer.opening);
  await addOrder(tx, order.id, { ...order.fields, customerId });
}

/**
 * An order has one schedule, so other days would also make past days due, and offer them to be charged. Those are
 * skipped here, and so is a fixed charge's new day in a month that has had the charge. Days that an earlier start adds
 * were asked for, and stay open.
 */
async function skipNewlyDue(tx: WriteTx, before: HomeOrder, after: HomeOrder, today: string) {
  const skips: Marking[] = [];
  const chargedMonths = new Set<string>();
  const isMoved = before.repeat === 'monthly' && after.repeat === 'monthly';
  for (
    let date = `${monthOf(addDays(today, -SETTLED_DAYS))}-01`;
    monthOf(date) <= monthOf(today);
    date = addDays(date, 1)
  ) {
    const entry = (await findDeliveries(tx.tables, monthOf(date)))(after.id, date);
    if (markOf(entry)?.quantityMilli) chargedMonths.add(monthOf(date));
    if (markOf(entry) || date < before.startDate || !isDue(after, date) || isDue(before, date)) continue;
    const stop = { order: after, date, usual: termsOn(after, date), pause: undefined, isDue: true, entry, mark: null };
    skips.push({ stop, quantityMilli: 0 });
  }
  // A charge that has not arrived yet would leave its month open for a second one.
  if (isMoved && skips.length > 0 && !(await isCopyComplete(tx.tables))) throw new BahiError('still_downloading');
  const isSettled = ({ stop: { date } }: Marking) => (isMoved ? chargedMonths.has(monthOf(date)) : date < today);
  if (skips.some(isSettled)) await markStops(tx, skips.filter(isSettled));
}

type Revision = { fields: Partial<StandingOrderFields>; terms: Partial<Terms>; termsFrom: string; today: string };

export async function reviseOrder(tx: WriteTx, opened: HomeOrder, { fields, terms, termsFrom, today }: Revision) {
  const edited = await editOrder(tx, opened, fields);
  await setTerms(tx, [opened], termsFrom, terms);
  await skipNewlyDue(tx, opened, { ...opened, ...edited }, today);
}

/** Takes away an order's end. The days since then become a pause, so that none is offered. */
export async function restartOrder(tx: WriteTx, opened: HomeOrder, today: string) {
  const [from, until] = [addDays(opened.endDate, 1), addDays(today, -1)];
  await editOrder(tx, opened, { endDate: '' });
  if (from <= until) await pauseOrders(tx, [opened], from, until);
}
