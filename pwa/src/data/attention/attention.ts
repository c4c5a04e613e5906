// Needs attention: changes that the server refused, that a merge could not take, or that have been deferred for long.
import type { Customer, Entry, Row } from '../../ledger/kinds/rows';
import { compareText } from '../../ledger/text';
import { byCard, unresolved } from './resolve';
import { findReport } from '../reports/saved-reports';
import { findCustomer } from '../customers/find-customers';
import { readOverlay, type Overlay } from '../store/overlay';
import { findInvoice } from '../invoices/read-invoices';
import { readOutbox } from '../store/read-outbox';
import { isChangeToRow, isClash, refusalOfItem } from './refusals';
import { readMeta, type BookItem, type Refusal, type Tables, type Typed } from '../store/tables';

/** One card: the last change for one row. */
export type AttentionItem = Refusal & {
  /** The changes that it stands for, oldest first. */
  parts: Refusal[];
  /** The row as the book now has it, without them. */
  current: Row | null;
  customerName: string;
};

function lastingRefusal(item: BookItem): Refusal[] {
  return item.later?.lasting ? [refusalOfItem(item, 'later', item.later)] : [];
}

/** Oldest first. */
export async function readAttention(tables: Tables): Promise<AttentionItem[]> {
  const deferred = (await readOutbox(tables)).items.flatMap(lastingRefusal);
  const refusals = (await tables.attention.toArray()).concat(deferred).sort((a, b) => compareText(a.at, b.at));
  if (refusals.length === 0) return [];
  const overlay = await readOverlay(tables, (item) => !item.later?.lasting);
  const cards = byCard(refusals).map(async (parts): Promise<AttentionItem[]> => {
    const current = await findCurrent(tables, overlay, parts[0]!);
    // What was deferred is still in the outbox, and only a card lets the owner take it out.
    const open = parts.some(({ source }) => source === 'later') ? parts : unresolved(parts, current);
    if (open.length === 0) return [];
    const refusal = combine(open, current);
    return [{ ...refusal, parts, current, customerName: await findCustomerName(tables, overlay, refusal, current) }];
  });
  return (await Promise.all(cards)).flat();
}

function combine(open: Refusal[], current: Row | null): Refusal {
  const typed = open.reduce<Typed>((all, refusal) => ({ ...all, ...refusal.typed }), {});
  const add = open.find((refusal) => !isChangeToRow(refusal));
  if (add) return { ...add, typed };
  const last = open.findLast(({ action }) => action !== 'edit');
  if (last?.action === 'delete') return last;
  const edits = open.filter(({ action }) => action === 'edit');
  const refusal = { ...(edits.find((edit) => !isClash(edit)) ?? edits.at(-1) ?? open[0]!), typed };
  if (!isClash(refusal)) return refusal;
  return { ...refusal, code: current && 'deleted' in current && current.deleted ? 'entry_deleted' : 'edit_conflict' };
}

async function findCurrent(tables: Tables, overlay: Overlay, { kind, rowId }: Refusal): Promise<Row | null> {
  if (kind === 'customer') return await findCustomer(tables, overlay, rowId);
  if (kind === 'invoice') return await findInvoice(tables, overlay, rowId);
  if (kind === 'report') return await findReport(tables, overlay, rowId);
  if (kind === 'entry') return overlay.entries.get(rowId)?.shown ?? (await tables.watched.get(rowId))?.entry ?? null;
  const profile = await readMeta(tables, 'profile');
  return profile ? overlay.profile(profile) : null;
}

async function findCustomerName(tables: Tables, overlay: Overlay, { kind, typed }: Refusal, current: Row | null) {
  if (kind === 'profile' || kind === 'report') return '';
  if (kind === 'customer') return (current as Customer | null)?.name ?? typed.name ?? '';
  const customerId = (current as Entry | null)?.customerId ?? typed.customerId ?? '';
  return (await findCustomer(tables, overlay, customerId))?.name ?? '';
}
