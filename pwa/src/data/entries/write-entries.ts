import { BahiError } from '../../ledger/bahi-error';
import { markOf } from '../../ledger/deliveries/delivery';
import { formOf } from '../../ledger/entries/meaning';
import { defaultMode } from '../../ledger/entries/modes';
import { isId } from '../../ledger/identifiers';
import { differing, isEmpty, pickFields } from '../../ledger/kinds/edits';
import { ENTRY, type Entry, type EntryFields, type EntryRef } from '../../ledger/kinds/entry';
import { cleanFields, cleanReason } from '../../ledger/kinds/field-rules';
import { baseOf, unwindHistory } from '../../ledger/kinds/history';
import { markIn } from '../../ledger/kinds/marks';
import { findCustomers } from '../customers/find-customers';
import { changeMark } from '../deliveries/change-mark';
import { queueDeletion, queueEdit } from '../store/changes';
import { siblingId } from '../store/ids';
import { readOverlay, type Overlay } from '../store/overlay';
import { checkRoomForEntry } from '../store/plan-checks';
import { queueFor, today, type WriteTx } from '../store/queue';
import { requireParents } from '../store/write-rows';
import { findEntry } from './read-entries';

export type NewEntry = Pick<EntryFields, 'type' | 'amountPaise' | 'category'> & Partial<EntryFields>;

/** `id` is made when the form opens, so a repeat adds nothing. Other fields under a used id get an id of their own. */
export async function addEntry(tx: WriteTx, id: string, typed: NewEntry): Promise<Entry> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  for (const field of ['type', 'amountPaise', 'category'] as const) {
    if (typed[field] === undefined) throw new BahiError('entry_incomplete', { field });
  }
  const given = cleanFields<EntryFields>(ENTRY.fields, typed) as NewEntry;
  const overlay = await readOverlay(tx.tables);
  const customer = given.customerId ? (await findCustomers(tx.tables, overlay)).get(given.customerId) : null;
  if (customer === undefined) throw new BahiError('customer_not_found', { field: 'customerId' });
  const fields: EntryFields = {
    ...ENTRY.defaults,
    mode: defaultMode(given.type, customer?.kind ?? ''),
    date: today(tx),
    ...given,
  };
  // The default date comes from a clock that may be decades wrong.
  cleanFields<EntryFields>(ENTRY.fields, { date: fields.date });

  const existing = await findEntry(tx.tables, overlay, { id, ...fields });
  if (existing) {
    const isRepeat = !existing.deleted && isEmpty(differing(unwindHistory(existing).first, given));
    return isRepeat ? existing : await addEntry(tx, siblingId(id, given), given);
  }
  await checkRoomForEntry(tx.tables, overlay, fields.customerId);
  return await queueFor<Entry>(tx, null, { name: 'entry.add', args: { id, fields } });
}

/** Three fields make a meaning. Half of one device's and half of another's would be a third, which nobody chose. */
export function withAllMeaningFields(opened: Entry, changes: Partial<EntryFields>): Partial<EntryFields> {
  const { type, mode, category } = opened;
  return formOf({ ...opened, ...changes }) === formOf(opened) ? changes : { type, mode, category, ...changes };
}

const FIXED_IN_DELIVERY = ['customerId', 'date', 'paymentFor'];

/** `opened` is the entry as the form showed it. Only what differs from that is sent, so edits of other fields stand. */
export async function editEntry(tx: WriteTx, opened: Entry, typed: Partial<EntryFields>): Promise<Entry> {
  const fields = withAllMeaningFields(opened, differing(opened, cleanFields<EntryFields>(ENTRY.fields, typed)));
  const overlay = await readOverlay(tx.tables);
  const entry = await requireEntry(tx, overlay, opened);
  if (isEmpty(differing(entry, fields))) return entry;
  const field = entry.standingOrderId && FIXED_IN_DELIVERY.find((name) => name in differing(entry, fields));
  if (field) throw new BahiError('entry_of_delivery', { field });
  if (entry.standingOrderId && formOf({ ...entry, ...fields }) !== formOf(entry))
    throw new BahiError('entry_of_delivery');
  await requireParents(tx.tables, overlay, 'entry', fields);
  await checkRoomForEntry(tx.tables, overlay, fields.customerId ?? '');
  return (await queueEdit(tx, 'entry', { opened, current: entry, wanted: fields, base: baseOf(opened) })).row;
}

/** `opened` is the entry as it was on the screen. With only a reference, it is deleted as it now stands. */
export async function deleteEntry(tx: WriteTx, opened: Entry | EntryRef, typedReason: string): Promise<Entry> {
  const reason = cleanReason(typedReason);
  const entry = await requireEntry(tx, await readOverlay(tx.tables), opened);
  return await queueDeletion(tx, 'entry', 'amountPaise' in opened ? opened : entry, entry, reason);
}

export async function restoreEntry(tx: WriteTx, ref: EntryRef): Promise<Entry> {
  const overlay = await readOverlay(tx.tables);
  const entry = await requireEntry(tx, overlay, ref);
  if (!entry.deleted) return entry;
  await checkRoomForEntry(tx.tables, overlay, entry.customerId);
  // As a mark, so that it clashes with another quantity that the day has been given meanwhile.
  const mark = markOf({ ...entry, deleted: false });
  if (mark) return await changeMark(tx, entry, entry, mark);
  return await queueFor(tx, entry, { name: 'entry.restore', args: { id: entry.id, base: baseOf(entry) } });
}

/** Gives a delivery, as it was on the screen, the mark in `wanted`, and then any other field of that. */
export async function markAgain(tx: WriteTx, opened: Entry, wanted: object): Promise<Entry> {
  const entry = await changeMark(tx, opened, await requireEntry(tx, await readOverlay(tx.tables), opened), wanted);
  const rest = pickFields(wanted, (name) => !(name in markIn(entry)));
  return entry.deleted ? entry : await editEntry(tx, entry, rest);
}

async function requireEntry(tx: WriteTx, overlay: Overlay, ref: EntryRef): Promise<Entry> {
  const entry = await findEntry(tx.tables, overlay, ref);
  if (!entry) throw new BahiError('entry_not_found');
  if (entry.chequeId) throw new BahiError('entry_of_cheque');
  if (entry.invoiceId) throw new BahiError('entry_of_invoice');
  if (entry.purchaseId) throw new BahiError('entry_of_purchase');
  return entry;
}
