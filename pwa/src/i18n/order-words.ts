// Marks, standing orders and their changes in words, for cards, requests and logs.
import { markOf } from '../ledger/deliveries/delivery';
import type { Entry } from '../ledger/kinds/entry';
import type { OrderChange } from '../ledger/kinds/order-change';
import type { StandingOrder } from '../ledger/kinds/standing-order';
import { formatRupees } from '../ledger/money/money';
import { dotted, endRightToLeft } from '../ledger/text';
import { formatDate } from './dates';
import { quantityText } from './delivery-words';
import { t } from './translate';

/** `1.5 l × ₹60`, `Skipped` or `Not marked`. */
export function markText(entry: Entry, unit = ''): string {
  const mark = markOf(entry);
  if (!mark?.quantityMilli) return t(mark ? 'orders.skipped' : 'orders.unmarked');
  return `${endRightToLeft(quantityText(mark.quantityMilli, unit))} × ${formatRupees(mark.ratePaise)}`;
}

/** One side of two marks that are compared. */
export function markValues(entry: Entry, unit = '') {
  return { mark: markText(entry, unit), amountPaise: markOf(entry)?.amountPaise ?? 0 };
}

export function orderText({ name, quantityMilli, unit, ratePaise }: StandingOrder): string {
  return dotted([name, `${endRightToLeft(quantityText(quantityMilli, unit))} × ${formatRupees(ratePaise)}`]);
}

export function orderChangeText({ purpose, startDate, endDate, ratePaise, quantityMilli }: OrderChange, unit = '') {
  const from = formatDate(startDate);
  if (purpose === 'rate') return t('orders.rateFrom', { from, rate: formatRupees(ratePaise || 0) });
  if (purpose === 'quantity')
    return t('orders.quantityFrom', { from, quantity: quantityText(quantityMilli || 0, unit) });
  return endDate ? t('orders.pausedUntil', { from, until: formatDate(endDate) }) : t('orders.pausedFrom', { from });
}
