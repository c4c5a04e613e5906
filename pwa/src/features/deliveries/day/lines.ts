// A day's stops with the exceptions that were tapped, and what they add up to.
import type { Stop } from '../../../data/deliveries/read-day';
import { quantityText } from '../../../i18n/delivery-words';
import { t } from '../../../i18n/translate';
import { amountOf } from '../../../ledger/deliveries/schedule';
import { sumOf } from '../../../ledger/gst/tax';
import { groupBy } from '../../../ledger/maps';
import { countHomes, isCharge, isRunning, largestFirst, productKey } from '../products';
import type { Exceptions } from './use-exceptions';

export interface Line {
  id: string;
  stop: Stop;
  /** As it was marked, or as it would be. */
  quantityMilli: number;
  amountPaise: number;
  /** Deliver all would mark it. */
  isOpen: boolean;
}

export const expectedMilli = ({ isDue, usual }: Stop) => (isDue ? usual.quantityMilli : 0);

export function lineOf(stop: Stop, exceptions: Exceptions): Line {
  const { order, mark, pause, usual, isDue } = stop;
  const { id } = order;
  if (mark) return { id, stop, quantityMilli: mark.quantityMilli, amountPaise: mark.amountPaise, isOpen: false };
  // A pause overrules an exception that was tapped before it.
  const quantityMilli = pause ? 0 : (exceptions[id] ?? expectedMilli(stop));
  const amountPaise = quantityMilli && amountOf(quantityMilli, usual.ratePaise);
  return { id, stop, quantityMilli, amountPaise, isOpen: isDue || quantityMilli > 0 };
}

/** Of the orders whose day it is not, those that could take an extra. A second rent in one month is no extra. */
export function mayTakeExtra({ order, date }: Stop): boolean {
  return !isCharge(order) && order.startDate <= date && isRunning(order, date);
}

export const totalPaise = (lines: readonly Line[]) => sumOf(lines, ({ amountPaise }) => amountPaise);

const given = (lines: readonly Line[]) => lines.filter(({ quantityMilli }) => quantityMilli > 0);

/** The homes that get goods, which a fixed charge is not. */
export const homeCountOf = (lines: readonly Line[]) =>
  countHomes(given(lines).flatMap(({ stop: { order } }) => (isCharge(order) ? [] : order)));

/** What to load: "104.5 l Milk", "12 × Paper", and then how many fixed charges there are. */
export function loadOf(lines: readonly Line[]): string[] {
  const goods = given(lines).filter(({ stop }) => !isCharge(stop.order));
  const charges = given(lines).length - goods.length;
  const parts = largestFirst(groupBy(goods, ({ stop }) => productKey(stop.order))).map((alike) => {
    const { name, unit } = alike[0]!.stop.order;
    const quantityMilli = sumOf(alike, (line) => line.quantityMilli);
    return `${quantityText(quantityMilli, unit)} ${unit ? '' : '× '}${name}`;
  });
  return charges > 0 ? [...parts, t('deliveries.day.charges', { count: charges })] : parts;
}
