// Needs attention keeps only what its owner still wants, and what the book does not already say.
import { isAskedAbout, isEmpty, pickFields, differing } from '../../ledger/kinds/edits';
import { partsOf, type Command } from '../../ledger/kinds/mutations';
import type { Fields, Row } from '../../ledger/kinds/rows';
import { readItem } from '../store/buckets';
import { releaseBaseEntries } from '../store/confirmed';
import { isChangeToRow, isClash } from './refusals';
import { readMeta, type BookItem, type Refusal, type Tables, type Typed } from '../store/tables';

function keeping(refusal: Refusal, typed: Typed): Refusal | null {
  if (Object.keys(typed).length === Object.keys(refusal.typed).length) return refusal;
  return isEmpty(typed) ? null : { ...refusal, typed };
}

/** What is left of a refused change once its owner has made a later one to the same row. */
export function afterOwnChange(refusal: Refusal | null, later: Command): Refusal | null {
  const { kind, action } = partsOf(later);
  const rowId = 'id' in later.args ? later.args.id : '';
  if (!refusal || !isChangeToRow(refusal) || kind !== refusal.kind || rowId !== refusal.rowId || action === 'add')
    return refusal;
  if (refusal.action === 'delete') return null;
  if (refusal.action === 'restore') return action === 'edit' ? refusal : null;
  // A deletion leaves an edit, which is wanted again if the deletion is undone.
  const fields = 'fields' in later.args ? later.args.fields : {};
  return keeping(
    refusal,
    pickFields(refusal.typed, (name) => !(name in fields)),
  );
}

/** The ids of those refused edits that together leave their row as they found it, as an edit and its Undo do. */
export function takenBack(refused: BookItem[]): Set<string> {
  const rows = new Map<string, { ids: string[]; found: Fields; left: Typed }>();
  for (const { kind, rowId, mutation } of refused) {
    const { id, args } = mutation;
    if (!('fields' in args && 'seen' in args)) continue;
    const { ids = [], found, left } = rows.get(`${kind} ${rowId}`) ?? {};
    rows.set(`${kind} ${rowId}`, {
      ids: [...ids, id],
      found: { ...args.seen, ...found },
      left: { ...left, ...args.fields },
    });
  }
  return new Set([...rows.values()].flatMap(({ ids, found, left }) => (isEmpty(differing(found, left)) ? ids : [])));
}

/** What is left of the refused changes to one row, given the row. */
export function unresolved(refusals: Refusal[], row: Row | null | undefined): Refusal[] {
  if (!row || !refusals.every(isChangeToRow)) return refusals;
  const isDeleted = 'deleted' in row && row.deleted;
  if (isDeleted && refusals.some(({ action }) => action === 'delete')) return [];
  return refusals.flatMap((refusal) => {
    if (refusal.action !== 'edit') return refusal.action === 'restore' && !isDeleted ? [] : refusal;
    const typed = pickFields(differing(row, refusal.typed), (name) => isAskedAbout(name) || !isClash(refusal));
    return keeping(refusal, typed) ?? [];
  });
}

/** The changes to one customer, entry or profile make one card, as do all held rows. Anything else has a card of its own. */
export function byCard(refusals: Refusal[]): Refusal[][] {
  const cards = new Map<string, Refusal[]>();
  for (const refusal of refusals) {
    const own = isChangeToRow({ ...refusal, action: 'edit' }) ? `of ${refusal.kind} ${refusal.rowId}` : refusal.id;
    const key = refusal.source === 'held' ? 'held' : own;
    const card = cards.get(key) ?? [];
    card.push(refusal);
    cards.set(key, card);
  }
  return [...cards.values()];
}

async function rewrite(tables: Tables, before: Refusal[], after: Refusal[]): Promise<void> {
  const gone = before.filter(({ id }) => !after.some((kept) => kept.id === id));
  const narrowed = after.filter((refusal) => !before.includes(refusal));
  if (narrowed.length > 0) await tables.attention.bulkPut(narrowed);
  if (gone.length > 0) await tables.attention.bulkDelete(gone.map(({ id }) => id));
}

/** One edit can lose a field in one recovery and another in the next, and its card must then have both. */
export async function addRefusals(tables: Tables, refusals: Refusal[]): Promise<void> {
  const waiting = await tables.attention.bulkGet(refusals.map(({ id }) => id));
  await tables.attention.bulkPut(
    refusals.map((refusal, index) =>
      refusal.action === 'edit' ? { ...refusal, typed: { ...waiting[index]?.typed, ...refusal.typed } } : refusal,
    ),
  );
}

/** Takes out of Needs attention what a new change overrules. */
export async function dropOverruled(tables: Tables, later: Command): Promise<void> {
  if (partsOf(later).action === 'add') return;
  const refusals = await tables.attention.toArray();
  await rewrite(
    tables,
    refusals,
    refusals.flatMap((refusal) => afterOwnChange(refusal, later) ?? []),
  );
}

/** Takes out what the confirmed rows already say. They must be up to date with the server. */
export async function dropResolved(tables: Tables): Promise<void> {
  const refusals = await tables.attention.toArray();
  if (refusals.length === 0) return;
  const changing = new Set((await tables.outbox.toArray()).map(({ rowId }) => rowId));
  const left: Refusal[] = [];
  for (const card of byCard(refusals)) {
    const first = card[0]!;
    left.push(...(changing.has(first.rowId) ? card : unresolved(card, await findConfirmedRow(tables, first))));
  }
  await rewrite(tables, refusals, left);
  if (left.length < refusals.length) await releaseBaseEntries(tables);
}

async function findConfirmedRow(tables: Tables, { kind, rowId }: Refusal): Promise<Row | null | undefined> {
  if (kind === 'entry') return (await tables.watched.get(rowId))?.entry;
  return kind === 'customer' ? await readItem(tables.customers, rowId) : await readMeta(tables, 'profile');
}
