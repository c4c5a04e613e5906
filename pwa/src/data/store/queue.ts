import type { ErrorCode } from '../../ledger/bahi-error';
import { isEmpty, differing, splitEdit } from '../../ledger/kinds/edits';
import { valuesOf } from '../../ledger/kinds/history';
import { partsOf, type Command } from '../../ledger/kinds/mutations';
import type { Entry, Fields } from '../../ledger/kinds/rows';
import { storageError, type Book } from './book';
import { keepBaseEntry } from './confirmed';
import { dropOverruled } from '../attention/resolve';
import { refusalOfItem } from '../attention/refusals';
import { readMeta, writeMeta, type Tables } from './tables';

export type SaveOptions = {
  /** The key of a draft to clear in the same commit, so that a saved entry is never offered again. */
  draft?: string;
};

/** A book, inside the transaction of one save. */
export type WriteTx = {
  book: Book;
  tables: Tables;
  /** Set once something typed has gone straight to Needs attention. */
  hasConflict?: boolean;
};

const DAY_MS = 86_400_000;

/** Runs commands as one durable transaction. It throws only `BahiError`, and then nothing was saved. */
export async function save<T>(book: Book, work: (tx: WriteTx) => Promise<T>, { draft }: SaveOptions = {}): Promise<T> {
  try {
    return await book.write(async (tables) => {
      const result = await work({ book, tables });
      if (draft !== undefined) await tables.drafts.delete(draft);
      return result;
    });
  } catch (error) {
    throw storageError(error);
  }
}

/**
 * Appends a mutation to the outbox. For an entry, `confirmed` is its copy in the pages, unless the outbox has it
 * already. `at` is given only when something typed earlier is queued again.
 */
export async function queue(
  tx: WriteTx,
  command: Command,
  { confirmed, at }: { confirmed?: Entry | null; at?: string } = {},
) {
  const item = await itemOf(tx, command, confirmed, at);
  await tx.tables.outbox.add(item);
  return item.mutation;
}

/** Puts under Needs attention a change that the server is sure to refuse, so that the owner can choose even offline. */
export async function keepConflict(tx: WriteTx, command: Command, code: ErrorCode, confirmed?: Entry): Promise<void> {
  await tx.tables.attention.put(refusalOfItem(await itemOf(tx, command, confirmed), 'refused', { code }));
  tx.hasConflict = true;
}

async function itemOf(tx: WriteTx, command: Command, confirmed?: Entry | null, at?: string) {
  const { book, tables } = tx;
  const { kind } = partsOf(command);
  const rowId = 'id' in command.args ? command.args.id : '';
  const mutation = { ...command, id: book.environment.newId(), v: 1, at: at ?? (await nextInstant(tx)) };
  await dropOverruled(tables, command);
  if (kind === 'entry') await keepBaseEntry(tables, rowId, confirmed ?? null);
  return { kind, rowId, mutation };
}

/** Queues what an edit of a customer or the profile may set, holds the rest, and gives the former. */
export async function queueEdit<F extends object>(
  tx: WriteTx,
  { opened, current, wanted }: { opened: object; current: object; wanted: F },
  command: (args: { fields: Partial<F>; seen?: Fields }) => Command,
): Promise<Partial<F>> {
  const touched = differing(opened, wanted) as F;
  const { accepted, clashing } = splitEdit(current, touched, valuesOf(opened, touched));
  if (!isEmpty(accepted)) await queue(tx, command({ fields: accepted, seen: valuesOf(opened, accepted) }));
  if (!isEmpty(clashing)) await keepConflict(tx, command({ fields: clashing }), 'edit_conflict');
  return accepted;
}

/** Always later than the last, so that entries keep the order that they were typed in when the clock steps back. */
async function nextInstant({ book, tables }: WriteTx): Promise<string> {
  const now = book.environment.now();
  const last = (await readMeta(tables, 'lastTypedAt')) ?? 0;
  // Further ahead than a day, the clock was wrong and has been put right; following it would spread the mistake.
  const at = last - now > DAY_MS ? now : Math.max(now, last + 1);
  await writeMeta(tables, 'lastTypedAt', at);
  return new Date(at).toISOString();
}
