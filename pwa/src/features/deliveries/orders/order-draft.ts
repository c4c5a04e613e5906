// A standing order as it is typed, and as it is said.
import { formatShortDate } from '../../../i18n/dates';
import { quantityText, rateText, weekdayName } from '../../../i18n/delivery-words';
import { t } from '../../../i18n/translate';
import { termsOn, type Order } from '../../../ledger/deliveries/schedule';
import {
  calendarDate,
  chargeAmount,
  deliveredQuantity,
  deliveryRate,
  required,
} from '../../../ledger/kinds/field-rules';
import { EVERY_DAY, STANDING_ORDER } from '../../../ledger/kinds/standing-order';
import { formatRupees, groupedRupees, parseTypedRupees } from '../../../ledger/money/money';
import { formatQuantity, parseQuantity } from '../../../ledger/money/quantity';
import { dotted, endRightToLeft } from '../../../ledger/text';
import { isCharge } from '../products';

export const WHENS = ['daily', 'weekdays', 'alternate', 'monthly'] as const;
export const LAST_DAY = 31;
export const ORDER_FIELDS = ['name', 'quantityMilli', 'ratePaise', 'weekdays', 'startDate', 'termsFrom'] as const;

type Typed = 'name' | 'unit' | 'quantity' | 'rate' | 'weekdays' | 'dayOfMonth' | 'startDate';
export type OrderDraft = Record<Typed, string> & { when: (typeof WHENS)[number] };

export function blankOrder(today: string): OrderDraft {
  const schedule = { when: 'daily', weekdays: '123456', dayOfMonth: '1', startDate: today } as const;
  return { name: '', unit: 'l', quantity: '1', rate: '', ...schedule };
}

const whenOf = ({ repeat, weekdays }: Order) =>
  repeat !== 'weekly' ? repeat : weekdays === EVERY_DAY ? 'daily' : 'weekdays';

/** With the terms that hold on a date. */
export function draftOf(order: Order, date: string): OrderDraft {
  const { name, unit, weekdays, dayOfMonth, startDate } = order;
  const { quantityMilli, ratePaise } = termsOn(order, date);
  const terms = { quantity: formatQuantity(quantityMilli), rate: groupedRupees(ratePaise) };
  return { name, unit, ...terms, when: whenOf(order), weekdays, dayOfMonth: String(dayOfMonth), startDate };
}

export const readQuantity = (text: string) => deliveredQuantity(parseQuantity(text) ?? 0, 'quantityMilli');
export const readRate = (text: string) => deliveryRate(parseTypedRupees(text) ?? 0, 'ratePaise');
export const readCharge = (text: string) => chargeAmount(parseTypedRupees(text) ?? 0, 'ratePaise');
export const readDate = (text: string, field: string) => required('bad_date', calendarDate)(text, field);

/** Throws for the first field that is wrong, from the top of the form. */
export function readOrder({ name, unit, quantity, rate, when, weekdays, dayOfMonth, startDate }: OrderDraft) {
  const rules = STANDING_ORDER.fields;
  return {
    name: rules.name(name, 'name'),
    unit: when === 'monthly' ? '' : unit,
    weekdays: rules.weekdays(when === 'weekdays' ? weekdays : EVERY_DAY, 'weekdays'),
    quantityMilli: readQuantity(quantity),
    ratePaise: when === 'monthly' ? readCharge(rate) : readRate(rate),
    repeat: when === 'daily' || when === 'weekdays' ? ('weekly' as const) : when,
    dayOfMonth: Number(dayOfMonth),
    startDate: readDate(startDate, 'startDate'),
  };
}

type Schedule = Pick<Order, 'repeat' | 'weekdays' | 'dayOfMonth'>;

export function scheduleText({ repeat, weekdays, dayOfMonth }: Schedule): string {
  if (repeat === 'alternate') return t('deliveries.order.alternate');
  if (repeat === 'monthly')
    return dayOfMonth === LAST_DAY ? t('deliveries.order.onLastDay') : t('deliveries.order.onDay', { day: dayOfMonth });
  if (weekdays === EVERY_DAY) return t('deliveries.order.daily');
  const names = [...weekdays].map((day) => weekdayName(Number(day)));
  return names.length > 3 && EVERY_DAY.includes(weekdays) ? `${names[0]}–${names.at(-1)}` : names.join(', ');
}

export const priceText = (order: { repeat: string; unit: string }, ratePaise: number) =>
  isCharge(order) ? formatRupees(ratePaise) : rateText(ratePaise, order.unit);

/** "Milk · 1.5 l × ₹60", or "Rent · ₹3,000". */
export function termsText(order: Order, date: string): string {
  const { quantityMilli, ratePaise } = termsOn(order, date > order.startDate ? date : order.startDate);
  const quantity =
    isCharge(order) && quantityMilli === 1000 ? '' : `${endRightToLeft(quantityText(quantityMilli, order.unit))} × `;
  return dotted([order.name, quantity + formatRupees(ratePaise)]);
}

/** Its days, and its start if that is to come, and its end. */
export function daysText(order: Order, today: string): string {
  const { startDate, endDate } = order;
  const parts = [
    scheduleText(order),
    startDate > today && t('deliveries.order.starts', { date: formatShortDate(startDate) }),
    endDate && t('deliveries.order.ends', { date: formatShortDate(endDate) }),
  ];
  return dotted(parts);
}
