// Marks stops and takes marks back, and says so with Undo.
import { commit } from '../../../data/commands';
import type { Stop } from '../../../data/deliveries/read-day';
import { markStops, undoMarks, unmarkStops, type Marking } from '../../../data/deliveries/write-marks';
import { quantityText } from '../../../i18n/delivery-words';
import { t } from '../../../i18n/translate';
import { formatRupees } from '../../../ledger/money/money';
import { dotted } from '../../../ledger/text';
import { toastWithUndo } from '../../../ui/overlays/or-toast';
import { showToast } from '../../../ui/overlays/toast';

export async function markMany(markings: Marking[]): Promise<void> {
  const marked = await commit(markStops, markings);
  if (marked.length === 0) return showToast({ text: t('deliveries.day.alreadyMarked') });
  const count = new Set(marked.flatMap(({ after }) => (after.deleted ? [] : after.customerId))).size;
  const text = count > 0 ? t('deliveries.day.delivered', { count }) : t('deliveries.day.skippedAll');
  toastWithUndo(text, () => commit(undoMarks, marked));
}

/** From a stop's sheet, which closes on it. */
export async function markOne(stop: Stop, quantityMilli: number): Promise<void> {
  const marked = await commit(markStops, [{ stop, quantityMilli }]);
  const entry = marked[0]?.after;
  if (!entry) return;
  const { home, unit } = stop.order;
  const what = entry.deleted
    ? t('orders.skipped')
    : dotted([quantityText(quantityMilli, unit), formatRupees(entry.amountPaise)]);
  toastWithUndo(dotted([home.name, what]), () => commit(undoMarks, marked));
}

/** The tick itself says what happened. A toast would cover the next home. */
export async function toggleTick(stop: Stop, quantityMilli: number): Promise<void> {
  await (stop.mark ? commit(unmarkStops, [stop]) : commit(markStops, [{ stop, quantityMilli }]));
}
