// What makes up the balances that are to collect, and whom to ask for them.
import { monthBefore } from '../../ledger/bills/months';
import { monthOf } from '../../ledger/dates';
import { duePaise, effectPaise, knownDuePaise } from '../../ledger/entries/balance';
import { isAgeUnknown } from '../../ledger/collect/debt-age';
import { creditDaysOf } from '../../ledger/customers/credit-days';
import { earliestDueBy, hasTerms, maturityOf, type Maturity } from '../../ledger/collect/due-dates';
import { sumOf } from '../../ledger/gst/tax';
import { groupBy } from '../../ledger/maps';
import { DueWalk, settledBy, type Debt } from '../../ledger/invoices/dues';
import { arrangeRound, roundFrom, type RoundGroup } from '../../ledger/collect/round';
import { scanner, type EntrySummary, type Scan } from '../../ledger/search/index-filter';
import type { Book } from '../store/book';
import { readOverlay } from '../store/overlay';
import { isCopyComplete, readBalances } from '../customers/read-balances';
import { readCustomer, readCustomers, type CustomerView } from '../customers/read-customers';
import { readOrders } from '../deliveries/read-orders';
import { visitMonthIndexes, visitSummaries } from '../entries/read-month-indexes';
import { withChargesDue } from './read-fixed-charges';

/** What each customer who owes anything owes: everyone, or only those given. */
export async function readOwing(book: Book, only?: string[]): Promise<Map<string, number>> {
  const balances = await book.read(async (tables) => readBalances(tables, await readOverlay(tables)));
  const owing = new Map<string, number>();
  for (const id of only ?? balances?.keys() ?? []) {
    const balance = balances?.get(id);
    if (id !== '' && balance && duePaise(balance) > 0) owing.set(id, duePaise(balance));
  }
  return owing;
}

/**
 * The unpaid debts that are dated `since` or later, each customer's newest first. It goes back only as far as the oldest
 * of them needs.
 */
export async function readDebts(book: Book, owing: Map<string, number>, since = ''): Promise<Debt<EntrySummary>[]> {
  if (owing.size === 0) return [];
  const walk = new DueWalk<EntrySummary>(owing);
  const seeking = new Set(owing.keys());
  // A refund is as old as its invoice, or else as the oldest debt, and only the whole walk tells which.
  const refunded = new Set<string>();
  let scan: Scan | undefined;
  await visitMonthIndexes(
    book,
    {},
    (monthIndex, accounts) => {
      const summaries: EntrySummary[] = [];
      scan ??= scanner({ withDeleted: true, filter: { customer: (id) => owing.has(id) } }, accounts);
      scan(monthIndex, (summary) => {
        if (seeking.has(summary.customerId)) summaries.push(summary);
        if (settledBy(summary) && effectPaise(summary) > 0) refunded.add(summary.customerId);
        return true;
      });
      const from = `${monthIndex.month}-01`;
      walk.pass(summaries, from);
      // Nearly everyone would still be sought, and asking is most of the work.
      if (since && from > since) return true;
      for (const id of seeking) if (!walk.isSeeking(id, refunded.has(id) ? '' : since)) seeking.delete(id);
      return seeking.size > 0;
    },
    { reach: 'near' },
  );
  return walk.finish((id) => !since || refunded.has(id)).filter(({ entry }) => entry.date >= since);
}

/** The date of a customer's oldest unpaid credit. With `orEarlier`, it is an opening balance of unknown age. */
export type OwedSince = { date: string; orEarlier: boolean } | 'earlier';

/**
 * By customer, for those of them who owe. It looks back no further than `since`, and answers "earlier" for a debt from
 * before then. Empty until a first sync has ended.
 */
export async function readOwedSince(book: Book, customerIds: string[], since = '') {
  const ages: Record<string, OwedSince | undefined> = {};
  if (!(await book.read(isCopyComplete))) return ages;
  const owing = await readOwing(book, customerIds);
  const debts = groupBy(await readDebts(book, owing, since), ({ entry }) => entry.customerId);
  for (const [id, due] of owing) {
    const own = debts.get(id) ?? [];
    const oldest = own.at(-1)?.entry;
    if (since && sumOf(own, (debt) => debt.duePaise) < due) ages[id] = 'earlier';
    else if (oldest) ages[id] = { date: oldest.date, orEarlier: isAgeUnknown(oldest) };
  }
  return ages;
}

/** With a `maturity` if any of their debts can have a due date, and a `billPaise` if they are a home that is asked for its bill. */
export type Asked = CustomerView & { maturity?: Maturity; billPaise?: number };

/** A shop that gives no credit days and no due dates walks nothing here. */
async function withMaturities(book: Book, customers: CustomerView[], today: string): Promise<Asked[]> {
  const termed = customers.filter((customer) => hasTerms(customer) && knownDuePaise(customer) > 0);
  if (termed.length === 0) return customers;
  const owing = new Map(termed.map((customer) => [customer.id, knownDuePaise(customer)]));
  const debts = groupBy(await readDebts(book, owing, earliestDueBy(today)), ({ entry }) => entry.customerId);
  return customers.map((customer) => {
    const due = owing.get(customer.id);
    if (!due) return customer;
    return { ...customer, maturity: maturityOf(due, debts.get(customer.id) ?? [], creditDaysOf(customer), today) };
  });
}

/** Null until a first sync has ended. */
export async function readRound(book: Book, today: string): Promise<Record<RoundGroup, Asked[]> | null> {
  if (!(await book.read(isCopyComplete))) return null;
  const recent: EntrySummary[] = [];
  const selection = { from: roundFrom(today), withDeleted: true };
  await visitSummaries(book, selection, (summary) => recent.push(summary) > 0, { reach: 'far' });
  const [customers, orders] = await book.read((tables) => Promise.all([readCustomers(tables), readOrders(tables)]));
  const lastMonth = monthBefore(monthOf(today));
  const running = orders.filter(({ archived, endDate }) => !archived && (endDate === '' || endDate > lastMonth));
  const homes = new Set(running.map(({ home }) => home.id));
  const left = new Set(homes);
  for (const { home, endDate } of running) if (endDate === '' || endDate > today) left.delete(home.id);
  const termed = await withMaturities(book, customers, today);
  const charged = await withChargesDue(book, termed, { orders: running, left, recent, today });
  return arrangeRound(charged, recent, today, homes, left);
}

/**
 * What decides the sum that the round would ask a customer for. Only a home costs a reading of the round. Null during
 * a first sync, unless they would be asked for their whole balance whatever their entries are.
 */
export async function readAsking(
  book: Book,
  id: string,
  today: string,
): Promise<Pick<Asked, 'maturity' | 'billPaise'> | null> {
  const [customer, orders, isComplete] = await book.read((tables) =>
    Promise.all([readCustomer(tables, id), readOrders(tables), isCopyComplete(tables)]),
  );
  const isHome = orders.some(({ home }) => home.id === id && !home.archived);
  if (!isComplete) return !customer?.balance || customer.balance.hasTerms || hasTerms(customer) || isHome ? null : {};
  const among = isHome
    ? Object.values((await readRound(book, today)) ?? {}).flat()
    : await withMaturities(book, customer ? [customer] : [], today);
  const { maturity, billPaise } = among.find((one) => one.id === id) ?? {};
  return { maturity, billPaise };
}
