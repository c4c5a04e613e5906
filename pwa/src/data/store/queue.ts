import { BahiError } from '../../ledger/bahi-error';
import { DAY_MS, localDate } from '../../ledger/dates';
import type { Entry } from '../../ledger/kinds/entry';
import { isOfDelivery } from '../../ledger/kinds/marks';
import { commandOf, partsOf, replay, type BookMutation, type Command } from '../../ledger/kinds/mutations';
import type { Row } from '../../ledger/kinds/rows';
import { refusalOfItem } from '../attention/refusals';
import { dropOverruled } from '../attention/resolve';
import { keepBaseEntries, keepBaseEntry } from '../entries/store/base-entries';
import { isAllowed, isAskedAlready, isBeyondRole } from './beyond-role';
import { storageError, type Book } from './book';
import { readMeta, writeMeta, type Tables } from './tables';

type SaveOptions = {
  /** The key of a draft to clear in the same commit, so that a saved entry is never offered again. */
  draft?: string;
};

/** A book, inside the transaction of one save. */
export type WriteTx = {
  book: Book;
  tables: Tables;
  /** Set once something typed has gone straight to Needs attention. */
  hasConflict?: boolean;
  /** Set once something typed is beyond the member's role, and so will wait for the owner. */
  asksOwner?: boolean;
  startedAt?: number;
  /** By action and row: whether a change is sure to apply, will if it arrives in time, or waits for the owner. */
  prospects?: Map<string, 'sure' | 'inTime' | 'held'>;
};

/** By the clock of the device that is saving. */
export const today = ({ book }: WriteTx) => localDate(new Date(book.environment.now()));

/** Runs commands as one durable transaction. It throws only `BahiError`, and then nothing was saved. */
export async function save<T>(book: Book, work: (tx: WriteTx) => Promise<T>, { draft }: SaveOptions = {}): Promise<T> {
  try {
    return await book.write(async (tables) => {
      const tx: WriteTx = { book, tables };
      const [result] = await Promise.all([work(tx), draft !== undefined && tables.drafts.delete(draft)]);
      // The server holds each mutation by itself, and half of a save can be wrong money.
      if (new Set(tx.prospects?.values()).size > 1) throw new BahiError('needs_manager');
      return result;
    });
  } catch (error) {
    throw storageError(error);
  }
}

type QueueOptions = {
  /** The row as it stands. If it is an entry that the outbox has not touched, it becomes the base. */
  current?: Row | null;
  /** Given only when something typed earlier is queued again. */
  at?: string;
  /** It is the payment kept from a cancelled invoice, which the server holds or applies along with the cancellation. */
  isKept?: boolean;
};

/** Appends a mutation to the outbox. */
export async function queue(tx: WriteTx, command: Command, options: QueueOptions = {}) {
  const beyondRole =
    (options.isKept && tx.asksOwner) ||
    (await isBeyondRole(tx.tables, tx.book.environment.now(), partsOf(command), options.current));
  const item = { ...(await itemOf(tx, command, options)), ...(beyondRole && { beyondRole }) };
  if (beyondRole) tx.asksOwner = true;
  // Each delivery is right or wrong by itself.
  const isApart = options.isKept || isOfDelivery(options.current) || isOfDelivery(partsOf(command).fields);
  if (!isApart) await noteProspect(tx, command, beyondRole);
  if (!beyondRole || !(await isAskedAlready(tx.tables, command))) await tx.tables.outbox.add(item);
  return item;
}

/** `queue` for many additions, none of which depends on another, in a few requests. */
export async function queueAll(tx: WriteTx, commands: readonly Command[]): Promise<BookMutation[]> {
  const areAllowed = commands.map(partsOf).map(({ kind, fields }) => isAllowed(tx.tables, kind, 'add', fields));
  if (commands.length === 0 || (await Promise.all(areAllowed)).includes(false)) {
    const mutations = [];
    for (const command of commands) mutations.push((await queue(tx, command)).mutation);
    return mutations;
  }
  const start = Date.parse(await nextInstant(tx, commands.length));
  const items = commands.map((command, index) => {
    const { kind, rowId } = partsOf(command);
    const at = new Date(start + index).toISOString();
    return { kind, rowId, mutation: { ...command, id: tx.book.environment.newId(), v: 1, at } };
  });
  await tx.tables.outbox.bulkAdd(items);
  return items.map(({ mutation }) => mutation);
}

/** Adds many entries. `current` is the one that has the id already, as a delivery's does after an Undo. */
export async function queueEntries(tx: WriteTx, entries: { id: string; fields: object; current: Entry | null }[]) {
  const bases = entries.map(({ id, current }) => ({ id, entry: current }));
  await keepBaseEntries(tx.tables, bases);
  const commands = entries.map(({ id, fields }) => commandOf('entry', 'add', { id, fields }));
  return await queueAll(tx, commands);
}

async function noteProspect(tx: WriteTx, command: Command, beyondRole: boolean): Promise<void> {
  const { kind, action, rowId, fields } = partsOf(command);
  const prospects = (tx.prospects ??= new Map());
  // A change to a row that this save adds travels with it.
  if (prospects.has(`add ${rowId}`) && !beyondRole) return;
  const isSure = await isAllowed(tx.tables, kind, action, fields);
  prospects.set(`${action} ${rowId}`, beyondRole ? 'held' : isSure ? 'sure' : 'inTime');
}

/** Queues a command, and returns its row as it then stands, or as it would if it is new and must wait for the owner. */
export async function queueFor<R extends Row>(tx: WriteTx, current: R | null, command: Command): Promise<R> {
  const { mutation, beyondRole } = await queue(tx, command, { current });
  if (beyondRole && current) return current;
  return replay(current, mutation, (await readMeta(tx.tables, 'owner'))?.name ?? '') as R;
}

/** Puts under Needs attention a change that the server is sure to refuse, so that the owner can choose even offline. */
export async function keepConflict(tx: WriteTx, current: Row, command: Command): Promise<void> {
  const code = current.deleted ? 'entry_deleted' : 'edit_conflict';
  await tx.tables.attention.put(refusalOfItem(await itemOf(tx, command, { current }), 'refused', { code }));
  tx.hasConflict = true;
}

async function itemOf(tx: WriteTx, command: Command, { current, at }: QueueOptions) {
  const { book, tables } = tx;
  const { kind, rowId } = partsOf(command);
  const id = book.environment.newId();
  const [typedAt] = await Promise.all([
    at ?? nextInstant(tx),
    dropOverruled(tables, command),
    kind === 'entry' && keepBaseEntry(tables, rowId, (current ?? null) as Entry | null),
  ]);
  return { kind, rowId, mutation: { ...command, id, v: 1, at: typedAt } };
}

/** Always later than the last, so that entries keep the order that they were typed in when the clock steps back. */
async function nextInstant(tx: WriteTx, count = 1): Promise<string> {
  const { book, tables } = tx;
  // One reading for a save puts its mutations a millisecond apart, by which the owner's screen knows them as one.
  const now = (tx.startedAt ??= book.environment.now());
  const last = (await readMeta(tables, 'lastTypedAt')) ?? 0;
  // Further ahead than a day, the clock was wrong and has been put right; following it would spread the mistake.
  const at = last - now > DAY_MS ? now : Math.max(now, last + 1);
  await writeMeta(tables, 'lastTypedAt', at + count - 1);
  return new Date(at).toISOString();
}
