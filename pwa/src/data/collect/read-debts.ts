// What makes up the balances that are to collect, and whom to ask for them.
import { duePaise } from '../../ledger/entries/balance';
import { isAgeUnknown } from '../../ledger/collect/debt-age';
import { DueWalk, type Debt } from '../../ledger/invoices/dues';
import { arrangeRound, recentFrom, type RoundGroup } from '../../ledger/collect/round';
import type { EntrySummary } from '../../ledger/search/index-filter';
import type { Book } from '../store/book';
import { readOverlay } from '../store/overlay';
import { isCopyComplete, readBalances } from '../customers/read-balances';
import { readCustomers, type CustomerView } from '../customers/read-customers';
import { visitMonths } from '../entries/read-month-indexes';

/** Everyone's, or one customer's. It goes back only as far as the oldest unpaid debt. */
export async function readDebts(book: Book, customerId?: string): Promise<Debt<EntrySummary>[]> {
  const balances = await book.read(async (tables) => readBalances(tables, await readOverlay(tables), customerId));
  const owing = [...(balances ?? [])].flatMap(([id, balance]): [string, number][] =>
    id !== '' && (customerId ?? id) === id && duePaise(balance) > 0 ? [[id, duePaise(balance)]] : [],
  );
  const walk = new DueWalk<EntrySummary>(owing);
  const filter = { customer: (id: string) => id !== '' && walk.isSeeking(id) };
  await visitMonths(book, { filter, withDeleted: true }, (summaries, from) => {
    walk.pass(summaries, from);
    return owing.some(([id]) => walk.isSeeking(id));
  });
  return walk.finish();
}

/** The date of a customer's oldest unpaid credit. With `orEarlier`, it is an opening balance of unknown age. */
export type OwedSince = { date: string; orEarlier: boolean };

/** Null if nothing is due, or until a first sync has ended. */
export async function readOwedSince(book: Book, customerId: string): Promise<OwedSince | null> {
  const oldest = (await book.read(isCopyComplete)) ? (await readDebts(book, customerId)).at(-1)?.entry : undefined;
  return oldest ? { date: oldest.date, orEarlier: isAgeUnknown(oldest) } : null;
}

/** Null until a first sync has ended. */
export async function readRound(book: Book, today: string): Promise<Record<RoundGroup, CustomerView[]> | null> {
  if (!(await book.read(isCopyComplete))) return null;
  const recent: EntrySummary[][] = [];
  await visitMonths(book, { from: recentFrom(today), withDeleted: true }, (summaries) => recent.push(summaries) > 0);
  return arrangeRound(await book.read(readCustomers), recent.flat(), today);
}
