import { BahiError } from '../../ledger/bahi-error';
import { localDate } from '../../ledger/dates';
import { isEmpty, differing, splitEdit } from '../../ledger/kinds/edits';
import { changedFields, cleanFields, cleanReason, ENTRY_RULES } from '../../ledger/kinds/field-rules';
import { baseOf, unwindHistory, valuesOf } from '../../ledger/kinds/history';
import { isId } from '../../ledger/identifiers';
import { formOf } from '../../ledger/entries/meaning';
import { defaultMode } from '../../ledger/entries/modes';
import { replay, type Command } from '../../ledger/kinds/mutations';
import type { Customer, Entry, EntryFields, EntryRef } from '../../ledger/kinds/rows';
import { siblingId } from '../store/ids';
import { findCustomer } from '../customers/find-customers';
import { readOverlay, type Overlay } from '../store/overlay';
import { checkRoomForEntry } from '../store/plan-checks';
import { keepConflict, queue, type WriteTx } from '../store/queue';
import { findEntry } from './read-entries';
import { readMeta } from '../store/tables';

export type NewEntry = Pick<EntryFields, 'type' | 'amountPaise' | 'category'> & Partial<EntryFields>;

/** Saving the same id and fields again adds nothing. With other fields it is another entry, and gets an id of its own. */
export async function addEntry(tx: WriteTx, id: string, typed: NewEntry): Promise<Entry> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  for (const field of ['type', 'amountPaise', 'category'] as const) {
    if (typed[field] === undefined) throw new BahiError('entry_incomplete', { field });
  }
  const given = cleanFields<EntryFields>(ENTRY_RULES, typed) as NewEntry;
  const overlay = await readOverlay(tx.tables);
  const customer = await requireCustomer(tx, overlay, given.customerId);
  const fields: EntryFields = {
    customerId: '',
    note: '',
    mode: defaultMode(given.type, customer?.kind ?? ''),
    date: localDate(new Date(tx.book.environment.now())),
    ...given,
  };
  // The default date comes from a clock that may be decades wrong.
  cleanFields<EntryFields>(ENTRY_RULES, { date: fields.date });

  const existing = await findEntry(tx.tables, overlay, { id, ...fields });
  if (existing) {
    const isRepeat = !existing.deleted && isEmpty(changedFields<EntryFields>(unwindHistory(existing).first, given));
    return isRepeat ? existing : await addEntry(tx, siblingId(id, given), given);
  }
  await checkRoomForEntry(tx.tables, overlay, fields.customerId);
  return await queueFor(tx, null, { name: 'entry.add', args: { id, fields } });
}

/** Three fields make a meaning. Half of one device's and half of another's would be a third, which nobody chose. */
function withAllMeaningFields(opened: Entry, changes: Partial<EntryFields>): Partial<EntryFields> {
  const { type, mode, category } = opened;
  return formOf({ ...opened, ...changes }) === formOf(opened) ? changes : { type, mode, category, ...changes };
}

/** `opened` is the entry as the form showed it. Only what differs from that is sent, so edits of other fields stand. */
export async function editEntry(tx: WriteTx, opened: Entry, typed: Partial<EntryFields>): Promise<Entry> {
  const fields = withAllMeaningFields(opened, differing(opened, cleanFields<EntryFields>(ENTRY_RULES, typed)));
  const overlay = await readOverlay(tx.tables);
  const entry = await requireEntry(tx, overlay, opened);
  if (isEmpty(differing(entry, fields))) return entry;
  if (await requireCustomer(tx, overlay, fields.customerId)) {
    await checkRoomForEntry(tx.tables, overlay, fields.customerId ?? '');
  }
  const seen = valuesOf(opened, fields);
  const command = { name: 'entry.edit', args: { id: entry.id, base: baseOf(opened), fields, seen } } as const;
  if (!entry.deleted && isEmpty(splitEdit(entry, fields, seen).clashing)) return await queueFor(tx, entry, command);
  await keepConflict(tx, command, entry.deleted ? 'entry_deleted' : 'edit_conflict', entry);
  return entry;
}

/** `opened` is the entry as it was on the screen. With only a reference, it is deleted as it now stands. */
export async function deleteEntry(tx: WriteTx, opened: Entry | EntryRef, typedReason: string): Promise<Entry> {
  const reason = cleanReason(typedReason);
  const entry = await requireEntry(tx, await readOverlay(tx.tables), opened);
  if (entry.deleted) return entry;
  const seen = valuesOf('amountPaise' in opened ? opened : entry, ENTRY_RULES);
  const command = { name: 'entry.delete', args: { id: entry.id, reason, seen } } as const;
  if (isEmpty(differing(entry, seen))) return await queueFor(tx, entry, command);
  await keepConflict(tx, command, 'edit_conflict', entry);
  return entry;
}

export async function restoreEntry(tx: WriteTx, ref: EntryRef): Promise<Entry> {
  const overlay = await readOverlay(tx.tables);
  const entry = await requireEntry(tx, overlay, ref);
  if (!entry.deleted) return entry;
  await checkRoomForEntry(tx.tables, overlay, entry.customerId);
  return await queueFor(tx, entry, { name: 'entry.restore', args: { id: entry.id, base: baseOf(entry) } });
}

/** Queues a command, and gives the entry as it then stands. */
async function queueFor(tx: WriteTx, entry: Entry | null, command: Command): Promise<Entry> {
  // If the outbox has touched the entry, its confirmed copy is kept as its base already and this one is not used.
  const mutation = await queue(tx, command, { confirmed: entry });
  return replay(entry, mutation, (await readMeta(tx.tables, 'owner'))?.name ?? '') as Entry;
}

async function requireEntry(tx: WriteTx, overlay: Overlay, ref: EntryRef): Promise<Entry> {
  const entry = await findEntry(tx.tables, overlay, ref);
  if (!entry) throw new BahiError('entry_not_found');
  if (entry.invoiceId) throw new BahiError('entry_of_invoice');
  return entry;
}

export async function requireCustomer(tx: WriteTx, overlay: Overlay, id: string | undefined): Promise<Customer | null> {
  if (!id) return null;
  const customer = await findCustomer(tx.tables, overlay, id);
  if (!customer) throw new BahiError('customer_not_found', { field: 'customerId' });
  return customer;
}
