import type { ErrorCode } from '../../ledger/bahi-error';
import { isEmpty, unlike, weighEdit } from '../../ledger/kinds/edits';
import { valuesOf } from '../../ledger/kinds/history';
import { partsOf, type Command } from '../../ledger/kinds/mutations';
import type { Entry, Fields } from '../../ledger/kinds/rows';
import { storageError, type Book } from './book';
import { watch } from './confirmed';
import { dropOverruled } from '../attention/final-wishes';
import { refusalOfItem } from '../attention/refusals';
import { readFact, writeFact, type Tables } from './tables';

export type SaveOptions = {
  /** The key of a draft to clear in the same commit, so that a saved entry is never offered again. */
  draft?: string;
};

/** A book, inside the transaction of one save. */
export type Pen = {
  book: Book;
  tables: Tables;
  /** Set once something typed has gone straight to Needs attention. */
  hasHeld?: boolean;
};

const DAY_MS = 86_400_000;

/** Runs commands as one durable transaction. It throws only `BahiError`, and then nothing was saved. */
export async function save<T>(book: Book, work: (pen: Pen) => Promise<T>, { draft }: SaveOptions = {}): Promise<T> {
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
  pen: Pen,
  command: Command,
  { confirmed, at }: { confirmed?: Entry | null; at?: string } = {},
) {
  const item = await itemOf(pen, command, confirmed, at);
  await pen.tables.outbox.add(item);
  return item.mutation;
}

/** Puts under Needs attention a change that the server is sure to refuse, so that the owner can choose even offline. */
export async function hold(pen: Pen, command: Command, code: ErrorCode, confirmed?: Entry): Promise<void> {
  await pen.tables.attention.put(refusalOfItem(await itemOf(pen, command, confirmed), 'refused', { code }));
  pen.hasHeld = true;
}

async function itemOf(pen: Pen, command: Command, confirmed?: Entry | null, at?: string) {
  const { book, tables } = pen;
  const { kind } = partsOf(command);
  const rowId = 'id' in command.args ? command.args.id : '';
  const mutation = { ...command, id: book.surroundings.newId(), v: 1, at: at ?? (await nextInstant(pen)) };
  await dropOverruled(tables, command);
  if (kind === 'entry') await watch(tables, rowId, confirmed ?? null);
  return { kind, rowId, mutation };
}

/** Queues what an edit of a customer or the profile may set, holds the rest, and gives the former. */
export async function queueEdit<F extends object>(
  pen: Pen,
  { opened, current, wanted }: { opened: object; current: object; wanted: F },
  command: (args: { fields: Partial<F>; seen?: Fields }) => Command,
): Promise<Partial<F>> {
  const touched = unlike(opened, wanted) as F;
  const { free, clashing } = weighEdit(current, touched, valuesOf(opened, touched));
  if (!isEmpty(free)) await queue(pen, command({ fields: free, seen: valuesOf(opened, free) }));
  if (!isEmpty(clashing)) await hold(pen, command({ fields: clashing }), 'edit_conflict');
  return free;
}

/** Always later than the last, so that entries keep the order that they were typed in when the clock steps back. */
async function nextInstant({ book, tables }: Pen): Promise<string> {
  const now = book.surroundings.now();
  const last = (await readFact(tables, 'lastTypedAt')) ?? 0;
  // Further ahead than a day, the clock was wrong and has been put right; following it would spread the mistake.
  const at = last - now > DAY_MS ? now : Math.max(now, last + 1);
  await writeFact(tables, 'lastTypedAt', at);
  return new Date(at).toISOString();
}
