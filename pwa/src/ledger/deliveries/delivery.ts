// A delivery is the entry for one order and date. It is deleted if the day was skipped, and has also lost its quantity if
// the mark was taken back. The server has these rules too.
import limits from '../../../../sync/contract/limits.json';
import { daysBetween } from '../dates';
import { hashText } from '../kinds/checksum';
import type { Entry } from '../kinds/entry';
import type { StandingOrder } from '../kinds/standing-order';
import { amountOf, type Terms } from './schedule';

const hex = (value: number, digits: number) => value.toString(16).padStart(digits, '0');

/** The same on every device. It holds the day's number, so two days of an order never share one. */
export function deliveryId(orderId: string, date: string): string {
  const day = daysBetween(`${limits.firstYear}-01-01`, date);
  return `${hex(hashText(`${orderId} ${date}`), 8)}-${hex(day, 4)}${orderId.slice(13)}`;
}

type Delivery = Entry & { standingOrderId: string; ratePaise: number };

const isDelivery = (entry: Entry): entry is Delivery => Boolean(entry.standingOrderId);

/** What was said of a day. A skip has no quantity and no amount. */
export type Mark = Terms & { amountPaise: number };

/** Null for a day that nobody has marked, or whose mark was taken back. */
export function markOf(entry: Entry | null | undefined): Mark | null {
  if (!entry || !isDelivery(entry) || (entry.deleted && !entry.quantityMilli)) return null;
  const { ratePaise, amountPaise, quantityMilli } = entry;
  if (entry.deleted) return { quantityMilli: 0, ratePaise, amountPaise: 0 };
  // One that was taken back, and then brought back as any entry can be, has only its amount to go by.
  const implied = Math.max(1, Math.round((amountPaise * 1000) / ratePaise));
  return { quantityMilli: quantityMilli || implied, ratePaise, amountPaise };
}

/** A skip keeps the `usual` terms, which it has again if it is brought back. */
export function markFields(quantityMilli: number, usual: Terms) {
  const kept = quantityMilli || usual.quantityMilli;
  const { ratePaise } = usual;
  return { deleted: quantityMilli === 0, quantityMilli: kept, ratePaise, amountPaise: amountOf(kept, ratePaise) };
}

/** The fields of the day's entry, as it is added. */
export function newDelivery(order: StandingOrder, date: string, { deleted, ...terms }: ReturnType<typeof markFields>) {
  const { id: standingOrderId, customerId, name: note } = order;
  const sale = { type: 'expense', mode: 'credit', category: 'General' } as const;
  return { customerId, ...sale, note, date, standingOrderId, ...terms, ...(deleted && { deleted }) };
}
