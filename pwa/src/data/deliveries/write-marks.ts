// Marks days as delivered or skipped, corrects them, and takes a mark back.
import { BahiError } from '../../ledger/bahi-error';
import { monthOf } from '../../ledger/dates';
import { deliveryId, markFields, markOf, newDelivery } from '../../ledger/deliveries/delivery';
import type { Entry } from '../../ledger/kinds/entry';
import { calendarDate, deliveredQuantity, required } from '../../ledger/kinds/field-rules';
import { isSameMark, markIn, outcomeOf, standingMarks } from '../../ledger/kinds/marks';
import { replay } from '../../ledger/kinds/mutations';
import { isCopyComplete } from '../customers/read-balances';
import { readOverlay } from '../store/overlay';
import { checkRoomForEntries } from '../store/plan-checks';
import { queueEntries, queueFor, type WriteTx } from '../store/queue';
import { readMeta } from '../store/tables';
import { changeMark, markEdit } from './change-mark';
import { findDeliveries, type Stop } from './read-day';

/** `stop` is as the screen showed it. A quantity of 0 skips, and none is the usual one. */
export type Marking = { stop: Stop; quantityMilli?: number };

/** What a save did to one entry, for `undoMarks`. */
export type Marked = { before: Entry | null; after: Entry };

/**
 * Marks or corrects any number of stops. A correction keeps the rate that was charged. A day that was marked otherwise
 * since the screen showed it stays so, and goes to Needs attention.
 */
export async function markStops(tx: WriteTx, markings: readonly Marking[]): Promise<Marked[]> {
  const finders = new Map<string, Awaited<ReturnType<typeof findDeliveries>>>();
  for (const date of new Set(markings.map(({ stop }) => stop.date))) {
    const month = monthOf(required('bad_date', calendarDate)(date, 'date'));
    finders.set(date, await findDeliveries(tx.tables, month));
  }
  const plans = markings.map(({ stop, quantityMilli = stop.usual.quantityMilli }) => {
    const { order, date, usual, mark } = stop;
    if (quantityMilli !== 0) deliveredQuantity(quantityMilli, 'quantityMilli');
    const terms = mark?.quantityMilli ? mark : usual;
    const isAsShown = mark?.quantityMilli === quantityMilli;
    return { stop, isAsShown, wanted: markFields(quantityMilli, terms), current: finders.get(date)!(order.id, date) };
  });
  const open = [...new Map(plans.map((plan) => [plan.stop.order.id + plan.stop.date, plan])).values()].filter(
    ({ isAsShown, current, wanted }) => !isAsShown && !(current && isSameMark(current, wanted)),
  );
  // Until then a balance is the server's, and may already count a day whose entry has not arrived. A skip waits too,
  // since it could be corrected to a charge.
  if (open.some(({ current }) => !current) && !(await isCopyComplete(tx.tables)))
    throw new BahiError('still_downloading');
  const charged = open.filter(({ wanted, current }) => !wanted.deleted && (current?.deleted ?? true));
  const customerIds = charged.map(({ stop }) => stop.order.customerId);
  await checkRoomForEntries(tx.tables, await readOverlay(tx.tables), customerIds);

  const fresh = open.filter(({ current }) => !markOf(current));
  const additions = fresh.map(({ stop: { order, date }, wanted, current }) => ({
    id: deliveryId(order.id, date),
    fields: newDelivery(order, date, wanted),
    current,
  }));
  const by = (await readMeta(tx.tables, 'owner'))?.name ?? '';
  const marked = (await queueEntries(tx, additions)).map((mutation, index): Marked => {
    const before = fresh[index]!.current;
    return { before, after: replay(before, mutation, by)! };
  });
  for (const { stop, wanted, current } of open) {
    if (!current || !markOf(current)) continue;
    const after = await changeMark(tx, stop.mark && stop.entry, current, wanted);
    if (after !== current) marked.push({ before: current, after });
  }
  return marked;
}

async function findAgain(tx: WriteTx, entries: readonly Entry[]): Promise<Entry[]> {
  const found = [];
  for (const { standingOrderId = '', date } of entries) {
    const entry = (await findDeliveries(tx.tables, monthOf(date)))(standingOrderId, date);
    if (!entry) throw new BahiError('entry_not_found');
    found.push(entry);
  }
  return found;
}

async function unmark(tx: WriteTx, seen: Entry, current: Entry, undoes: string[]): Promise<void> {
  const none = { ...markIn(seen), deleted: true, quantityMilli: '' };
  const outcome = outcomeOf(current, { fields: none, seen, undoes });
  if (outcome === 'edit' || outcome === 'withdraw') await queueFor(tx, current, markEdit(current, none, undoes));
}

/** Takes back every mark that the screen showed. One that has come since stays. */
export async function unmarkStops(tx: WriteTx, stops: readonly Stop[]): Promise<void> {
  const seen = stops.flatMap(({ entry, mark }) => (mark && entry) ?? []);
  for (const [index, current] of (await findAgain(tx, seen)).entries()) {
    const shown = standingMarks(seen[index]!).map(({ at }) => at);
    await unmark(tx, seen[index]!, current, shown);
  }
}

/** Takes back what `markStops` did, and no other phone's mark. */
export async function undoMarks(tx: WriteTx, marked: readonly Marked[]): Promise<void> {
  const afters = marked.map(({ after }) => after);
  for (const [index, current] of (await findAgain(tx, afters)).entries()) {
    const { before, after } = marked[index]!;
    const own = standingMarks(after).map(({ at }) => at);
    await (before && markOf(before) ? changeMark(tx, after, current, before, own) : unmark(tx, after, current, own));
  }
}
