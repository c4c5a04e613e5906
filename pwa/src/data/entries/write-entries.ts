import { BahiError } from '../../ledger/bahi-error';
import { localDate } from '../../ledger/dates';
import { isEmpty, unlike, weighEdit } from '../../ledger/kinds/edits';
import { changedFields, cleanFields, cleanReason, ENTRY_RULES } from '../../ledger/kinds/field-rules';
import { baseOf, rewind, valuesOf } from '../../ledger/kinds/history';
import { isId } from '../../ledger/identifiers';
import { formOf } from '../../ledger/entries/meaning';
import { defaultMode } from '../../ledger/entries/modes';
import { replay, type Command } from '../../ledger/kinds/mutations';
import type { Customer, Entry, EntryFields, EntryRef } from '../../ledger/kinds/rows';
import { siblingId } from '../store/ids';
import { findCustomer } from '../customers/find-customers';
import { readOverlay, type Overlay } from '../store/overlay';
import { checkRoomForEntry } from '../store/plan-checks';
import { hold, queue, type Pen } from '../store/queue';
import { findEntry } from './read-entries';
import { readFact } from '../store/tables';

export type NewEntry = Pick<EntryFields, 'type' | 'amountPaise' | 'category'> & Partial<EntryFields>;

/** Saving the same id and fields again adds nothing. With other fields it is another entry, and gets an id of its own. */
export async function addEntry(pen: Pen, id: string, typed: NewEntry): Promise<Entry> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  for (const field of ['type', 'amountPaise', 'category'] as const) {
    if (typed[field] === undefined) throw new BahiError('entry_incomplete', { field });
  }
  const given = cleanFields<EntryFields>(ENTRY_RULES, typed) as NewEntry;
  const overlay = await readOverlay(pen.tables);
  const customer = await requireCustomer(pen, overlay, given.customerId);
  const fields: EntryFields = {
    customerId: '',
    note: '',
    mode: defaultMode(given.type, customer?.kind ?? ''),
    date: localDate(new Date(pen.book.surroundings.now())),
    ...given,
  };
  // The default date comes from a clock that may be decades wrong.
  cleanFields<EntryFields>(ENTRY_RULES, { date: fields.date });

  const held = await findEntry(pen.tables, overlay, { id, ...fields });
  if (held) {
    const isRepeat = !held.deleted && isEmpty(changedFields<EntryFields>(rewind(held).first, given));
    return isRepeat ? held : await addEntry(pen, siblingId(id, given), given);
  }
  await checkRoomForEntry(pen.tables, overlay, fields.customerId);
  return await queueFor(pen, null, { name: 'entry.add', args: { id, fields } });
}

/** Three fields make a meaning. Half of one device's and half of another's would be a third, which nobody chose. */
function withMeaningWhole(opened: Entry, changes: Partial<EntryFields>): Partial<EntryFields> {
  const { type, mode, category } = opened;
  return formOf({ ...opened, ...changes }) === formOf(opened) ? changes : { type, mode, category, ...changes };
}

/** `opened` is the entry as the form showed it. Only what differs from that is sent, so edits of other fields stand. */
export async function editEntry(pen: Pen, opened: Entry, typed: Partial<EntryFields>): Promise<Entry> {
  const fields = withMeaningWhole(opened, unlike(opened, cleanFields<EntryFields>(ENTRY_RULES, typed)));
  const overlay = await readOverlay(pen.tables);
  const entry = await requireEntry(pen, overlay, opened);
  if (isEmpty(unlike(entry, fields))) return entry;
  if (await requireCustomer(pen, overlay, fields.customerId)) {
    await checkRoomForEntry(pen.tables, overlay, fields.customerId ?? '');
  }
  const seen = valuesOf(opened, fields);
  const command = { name: 'entry.edit', args: { id: entry.id, base: baseOf(opened), fields, seen } } as const;
  if (!entry.deleted && isEmpty(weighEdit(entry, fields, seen).clashing)) return await queueFor(pen, entry, command);
  await hold(pen, command, entry.deleted ? 'entry_deleted' : 'edit_conflict', entry);
  return entry;
}

/** `opened` is the entry as it was on the screen. With only a reference, it is deleted as it now stands. */
export async function deleteEntry(pen: Pen, opened: Entry | EntryRef, typedReason: string): Promise<Entry> {
  const reason = cleanReason(typedReason);
  const entry = await requireEntry(pen, await readOverlay(pen.tables), opened);
  if (entry.deleted) return entry;
  const seen = valuesOf('amountPaise' in opened ? opened : entry, ENTRY_RULES);
  const command = { name: 'entry.delete', args: { id: entry.id, reason, seen } } as const;
  if (isEmpty(unlike(entry, seen))) return await queueFor(pen, entry, command);
  await hold(pen, command, 'edit_conflict', entry);
  return entry;
}

export async function restoreEntry(pen: Pen, ref: EntryRef): Promise<Entry> {
  const overlay = await readOverlay(pen.tables);
  const entry = await requireEntry(pen, overlay, ref);
  if (!entry.deleted) return entry;
  await checkRoomForEntry(pen.tables, overlay, entry.customerId);
  return await queueFor(pen, entry, { name: 'entry.restore', args: { id: entry.id, base: baseOf(entry) } });
}

/** Queues a command, and gives the entry as it then stands. */
async function queueFor(pen: Pen, entry: Entry | null, command: Command): Promise<Entry> {
  // If the outbox has touched the entry, its confirmed copy is watched already and this one is not used.
  const mutation = await queue(pen, command, { confirmed: entry });
  return replay(entry, mutation, (await readFact(pen.tables, 'owner'))?.name ?? '') as Entry;
}

async function requireEntry(pen: Pen, overlay: Overlay, ref: EntryRef): Promise<Entry> {
  const entry = await findEntry(pen.tables, overlay, ref);
  if (!entry) throw new BahiError('entry_not_found');
  if (entry.invoiceId) throw new BahiError('entry_of_invoice');
  return entry;
}

export async function requireCustomer(pen: Pen, overlay: Overlay, id: string | undefined): Promise<Customer | null> {
  if (!id) return null;
  const customer = await findCustomer(pen.tables, overlay, id);
  if (!customer) throw new BahiError('customer_not_found', { field: 'customerId' });
  return customer;
}
