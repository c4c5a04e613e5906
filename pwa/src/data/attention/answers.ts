// The owner's answers to the cards under Needs attention, and the way back from each.
import { BahiError } from '../../ledger/bahi-error';
import { cleanFields, CUSTOMER_RULES, ENTRY_RULES } from '../../ledger/kinds/field-rules';
import { valuesOf } from '../../ledger/kinds/history';
import type { Invoice } from '../../ledger/invoices/invoice';
import type { Customer, CustomerFields, Entry, EntryFields, Profile, Row } from '../../ledger/kinds/rows';
import { readAttention, type AttentionItem } from './attention';
import { releaseBaseEntries, keepBaseEntry } from '../store/confirmed';
import { resendInvoice } from '../invoices/correct-invoices';
import { resendReport } from '../reports/saved-reports';
import { readOverlay } from '../store/overlay';
import { findConfirmed } from '../store/pages';
import { queue, type WriteTx } from '../store/queue';
import type { Refusal, Tables, Typed } from '../store/tables';
import { editCustomer } from '../customers/write-customers';
import { deleteEntry, editEntry, requireCustomer, restoreEntry } from '../entries/write-entries';
import { editProfile } from '../profile/write-profile';

/** A card that was answered, and whether its change was made. */
export type Answer = { card: AttentionItem; used: boolean };

/** Takes a card's changes out of wherever they wait. It gives nothing if another tap or tab was first. */
async function withdraw(tables: Tables, id: string): Promise<AttentionItem | undefined> {
  const card = (await readAttention(tables)).find(({ parts }) => parts.some((part) => part.id === id));
  if (!card) return undefined;
  const ids = card.parts.map((part) => part.id);
  await tables.attention.bulkDelete(ids);
  const deferred = (await tables.outbox.toArray()).filter(({ mutation, later }) => later && ids.includes(mutation.id));
  if (deferred.length > 0) await tables.outbox.bulkDelete(deferred.map(({ seq }) => seq));
  return card;
}

export async function discardAttention({ tables }: WriteTx, id: string): Promise<Answer | undefined> {
  const card = await withdraw(tables, id);
  await releaseBaseEntries(tables);
  return card && { card, used: false };
}

/**
 * Queues the change again under a new mutation id, with `fixes` over what was typed. `shown` is the row as the card
 * showed it, so that a value that has come since is not replaced either.
 */
export async function retryAttention(tx: WriteTx, id: string, fixes: Typed = {}, shown?: Row | null) {
  const found = await withdraw(tx.tables, id);
  if (!found) return undefined;
  const card = { ...found, typed: { ...found.typed, ...fixes }, current: shown ?? found.current };
  const { kind, action, code, at, current } = card;
  // A row that clashes with one typed at the same instant is that row, come by another phone. A new id would double it.
  const isInBook = code === 'id_clash' && current?.createdAt === at;
  if (kind === 'invoice') await resendInvoice(tx, card, current as Invoice | null);
  else if (kind === 'report') await resendReport(tx, card);
  else if (action === 'add' && !isInBook) await addAgain(tx, card);
  else if (kind === 'entry') await changeEntryAgain(tx, card);
  else await editFields(tx, card, current, card.typed);
  await releaseBaseEntries(tx.tables);
  return { card, used: true } satisfies Answer;
}

async function editFields(tx: WriteTx, { kind, rowId }: Refusal, opened: Row | null, typed: Typed): Promise<void> {
  if (kind === 'customer') await editCustomer(tx, (opened as Customer | null) ?? rowId, typed);
  else {
    const fields = { ...typed, language: typed.language || undefined };
    await editProfile(tx, fields, { opened: (opened as Profile | null) ?? undefined });
  }
}

function reasonOfDeletion({ history }: Entry): string {
  return history?.findLast(({ op, lost }) => op === 'delete' && !lost)?.why ?? '';
}

/** It is queued even if this device still shows the row, and whatever the plan: it was recorded once already. */
async function addAgain(tx: WriteTx, { kind, rowId, code, at, copy, typed, parts }: AttentionItem): Promise<void> {
  // The row keeps its id, which later changes and entries name, unless the id was the trouble.
  const id = code === 'id_clash' ? tx.book.environment.newId() : rowId;
  if (kind === 'customer') {
    const fields = cleanFields<CustomerFields>(CUSTOMER_RULES, typed) as CustomerFields;
    await queue(tx, { name: 'customer.add', args: { id, fields } }, { at });
    return;
  }
  const fields = cleanFields<EntryFields>(ENTRY_RULES, typed) as EntryFields;
  await requireCustomer(tx, await readOverlay(tx.tables), fields.customerId);
  await queue(tx, { name: 'entry.add', args: { id, fields } }, { at });
  const last = parts.findLast(({ action }) => action === 'delete' || action === 'restore');
  if (last ? last.action === 'delete' : copy && 'deleted' in copy && copy.deleted) {
    await queue(tx, { name: 'entry.delete', args: { id, reason: last?.reason ?? reasonOfDeletion(copy as Entry) } });
  }
}

async function changeEntryAgain(tx: WriteTx, { action, reason, current, typed }: AttentionItem): Promise<void> {
  const entry = current as Entry | null;
  if (!entry) throw new BahiError('entry_not_found');
  if (action === 'delete') return void (await deleteEntry(tx, entry, reason));
  // The edit follows the restoration, but has seen only the values that the card showed.
  const { history } = entry.deleted ? await restoreEntry(tx, entry) : entry;
  await editEntry(tx, { ...entry, history }, typed);
}

/** A row that was sent again replaced nothing, and is corrected like any other. */
export function canUndo({ card, used }: Answer): boolean {
  return !used || (card.action !== 'add' && card.kind !== 'invoice' && card.kind !== 'report' && card.current !== null);
}

/** Puts back the book's values, and the card. */
export async function undoAnswer(tx: WriteTx, { card, used }: Answer): Promise<void> {
  const { tables } = tx;
  const { kind, rowId, current, typed, parts } = card;
  if (used && current) {
    if (kind === 'entry') await revertEntry(tx, card, current as Entry);
    else await editFields(tx, card, { ...current, ...typed } as Row, valuesOf(current, typed));
  }
  // What was deferred has left the outbox, so it is no longer being tried.
  await tables.attention.bulkPut(
    parts.map((part) => (part.source === 'later' ? { ...part, source: 'refused' } : part)),
  );
  if (kind === 'entry') await keepBaseEntry(tables, rowId, current && (await findConfirmed(tables, current as Entry)));
}

async function revertEntry(tx: WriteTx, { action, typed }: Refusal, before: Entry): Promise<void> {
  if (action === 'delete') return void (await restoreEntry(tx, before));
  await editEntry(tx, { ...before, ...typed }, valuesOf(before, typed));
  if (before.deleted) await deleteEntry(tx, before, reasonOfDeletion(before));
}
