// The owner's answers to the cards under Needs attention, and the way back from each.
import type { Fields, Row } from '../../ledger/kinds/rows';
import { keepBaseOf, releaseBaseEntries } from '../entries/store/base-entries';
import { fileAsCancelled } from '../invoices/correct-invoices';
import type { WriteTx } from '../store/queue';
import type { Tables } from '../store/tables';
import { readAttention, type AttentionItem } from './attention';
import { canRevert, resend, revert } from './resend';

/** A card that was answered, and whether its change was made. */
export type Answer = { card: AttentionItem; used: boolean };

/** Takes a card's changes out of wherever they wait. It returns nothing if another tap or tab was first. */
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
export async function retryAttention(tx: WriteTx, id: string, fixes: Fields = {}, shown?: Row | null) {
  const found = await withdraw(tx.tables, id);
  if (!found) return undefined;
  const card = { ...found, typed: { ...found.typed, ...fixes }, current: shown ?? found.current };
  await resend(tx, card);
  await releaseBaseEntries(tx.tables);
  return { card, used: true } satisfies Answer;
}

/** Lets another device's correction of an invoice stand, in place of the one on the card. */
export async function giveUpCorrection(tx: WriteTx, card: AttentionItem, reason: string): Promise<void> {
  if (await tx.tables.attention.get(card.id)) await fileAsCancelled(tx, card, reason);
  await discardAttention(tx, card.id);
}

export function canUndo({ card, used }: Answer): boolean {
  return !used || canRevert(card);
}

/** Puts back the book's values, and the card. */
export async function undoAnswer(tx: WriteTx, { card, used }: Answer): Promise<void> {
  const { tables } = tx;
  const { kind, rowId, current, parts } = card;
  if (used && current) await revert(tx, card, current);
  // What was deferred has left the outbox, so it is no longer being tried.
  await tables.attention.bulkPut(
    parts.map((part) => (part.source === 'later' ? { ...part, source: 'refused' } : part)),
  );
  await keepBaseOf(tables, kind, rowId, current);
}
