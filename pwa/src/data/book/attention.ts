// Needs attention: changes that the server refused, that a merge could not take, or that have been put off for long.
import { BahiError } from '../../ledger/bahi-error';
import { cleanFields, CUSTOMER_RULES, ENTRY_RULES } from '../../ledger/field-rules';
import type { Invoice } from '../../ledger/invoice';
import type { Customer, CustomerFields, Entry, EntryFields, Row } from '../../ledger/rows';
import { compareText } from '../../ledger/text';
import { releaseWatched } from './confirmed';
import { resendInvoice } from './correct-invoices';
import { findReport, resendReport } from './kept-reports';
import { readOverlay, type Overlay } from './overlay';
import { queue, type Pen } from './queue';
import { findCustomer } from './read-customers';
import { findInvoice } from './read-invoices';
import { refusalOfItem } from './refusals';
import { readFact, type BookItem, type Refusal, type Tables, type Typed } from './tables';
import { editCustomer } from './write-customers';
import { deleteEntry, editEntry, requireCustomer, restoreEntry } from './write-entries';
import { editProfile } from './write-profile';

export type AttentionItem = Refusal & {
  /** The row as the book now has it, without this change. */
  current: Row | null;
  customerName: string;
};

function lastingRefusal(item: BookItem): Refusal[] {
  return item.later?.lasting ? [refusalOfItem(item, 'later', item.later)] : [];
}

/** Oldest first. */
export async function readAttention(tables: Tables): Promise<AttentionItem[]> {
  const refusals = (await tables.attention.toArray()).concat((await tables.outbox.toArray()).flatMap(lastingRefusal));
  if (refusals.length === 0) return [];
  const overlay = await readOverlay(tables, (item) => !item.later?.lasting);
  const items = refusals.map(async (refusal) => {
    const current = await findCurrent(tables, overlay, refusal);
    return { ...refusal, current, customerName: await findCustomerName(tables, overlay, refusal, current) };
  });
  return (await Promise.all(items)).sort((a, b) => compareText(a.at, b.at));
}

async function findCurrent(tables: Tables, overlay: Overlay, { kind, rowId }: Refusal): Promise<Row | null> {
  if (kind === 'customer') return await findCustomer(tables, overlay, rowId);
  if (kind === 'invoice') return await findInvoice(tables, overlay, rowId);
  if (kind === 'report') return await findReport(tables, overlay, rowId);
  if (kind === 'entry') return overlay.entries.get(rowId)?.shown ?? (await tables.watched.get(rowId))?.entry ?? null;
  const profile = await readFact(tables, 'profile');
  return profile ? overlay.profile(profile) : null;
}

async function findCustomerName(tables: Tables, overlay: Overlay, { kind, typed }: Refusal, current: Row | null) {
  if (kind === 'profile' || kind === 'report') return '';
  if (kind === 'customer') return (current as Customer | null)?.name ?? typed.name ?? '';
  const customerId = typed.customerId ?? (current as Entry | null)?.customerId ?? '';
  return (await findCustomer(tables, overlay, customerId))?.name ?? '';
}

/** Takes an item out of wherever it waits. It gives nothing if another tap or tab was first. */
async function withdraw(tables: Tables, id: string): Promise<Refusal | undefined> {
  const refusal = await tables.attention.get(id);
  if (refusal) return await tables.attention.delete(id).then(() => refusal);
  const item = (await tables.outbox.toArray()).find(({ mutation, later }) => mutation.id === id && later);
  if (!item?.later) return undefined;
  await tables.outbox.delete(item.seq);
  return refusalOfItem(item, 'later', item.later);
}

export async function discardAttention({ tables }: Pen, id: string): Promise<void> {
  await withdraw(tables, id);
  await releaseWatched(tables);
}

/** Queues the change again under a new mutation id, on top of the row as it now is, with `fixes` over what was typed. */
export async function retryAttention(pen: Pen, id: string, fixes: Typed = {}): Promise<void> {
  const refusal = await withdraw(pen.tables, id);
  if (!refusal) return;
  const typed = { ...refusal.typed, ...fixes };
  const current = await findCurrent(pen.tables, await readOverlay(pen.tables), refusal);
  // A row that clashes with one typed at the same instant is that row, come by another phone. A new id would double it.
  const isInBook = refusal.code === 'id_clash' && current?.createdAt === refusal.at;
  if (refusal.kind === 'profile') await editProfile(pen, { ...typed, language: typed.language || undefined });
  else if (refusal.kind === 'invoice') await resendInvoice(pen, refusal, current as Invoice | null);
  else if (refusal.kind === 'report') await resendReport(pen, refusal);
  else if (refusal.action === 'add' && !isInBook) await addAgain(pen, refusal, typed);
  else if (refusal.kind === 'customer') await editCustomer(pen, refusal.rowId, typed);
  else await changeEntryAgain(pen, refusal, current as Entry | null, typed);
  await releaseWatched(pen.tables);
}

/** It is queued even if this device still shows the row, and whatever the plan: it was recorded once already. */
async function addAgain(pen: Pen, { kind, rowId, code, at, copy }: Refusal, typed: Typed): Promise<void> {
  // The row keeps its id, which later changes and entries name, unless the id was the trouble.
  const id = code === 'id_clash' ? pen.book.surroundings.newId() : rowId;
  if (kind === 'customer') {
    const fields = cleanFields<CustomerFields>(CUSTOMER_RULES, typed) as CustomerFields;
    await queue(pen, { name: 'customer.add', args: { id, fields } }, { at });
    return;
  }
  const fields = cleanFields<EntryFields>(ENTRY_RULES, typed) as EntryFields;
  await requireCustomer(pen, await readOverlay(pen.tables), fields.customerId);
  await queue(pen, { name: 'entry.add', args: { id, fields } }, { at });
  if (copy && 'deleted' in copy && copy.deleted) {
    const reason = copy.history?.findLast(({ op, lost }) => op === 'delete' && !lost)?.why ?? '';
    await queue(pen, { name: 'entry.delete', args: { id, reason } });
  }
}

async function changeEntryAgain(pen: Pen, { action, reason }: Refusal, entry: Entry | null, typed: Typed) {
  if (!entry) throw new BahiError('entry_not_found');
  if (action === 'delete') await deleteEntry(pen, entry, reason);
  else await editEntry(pen, await restoreEntry(pen, entry), typed);
}
