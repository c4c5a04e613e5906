import type { CustomerKind } from '../kinds/customer';
import type { Entry } from '../kinds/entry';
import { formOf, type Form } from './meaning';

/** Sums over entries that are not deleted. */
export type Totals = { givenPaise: number; receivedPaise: number; entries: number };

export type Balance = Totals & {
  /** The `date` and `createdAt` of the latest money received, joined by a space so that it sorts; empty if none. */
  lastPayment: string;
  /** The latest `createdAt`; empty if none. */
  lastActivity: string;
  /** The entry that ends the account, as text that sorts (see `lastEntryOf`); empty if none. The server's have none. */
  lastEntry?: string;
  /** The sum of each form of entry. The server's balances have none. */
  forms?: Partial<Record<Form, number>>;
  /** How many of the entries have a due date of their own. Absent until one has. */
  dueDates?: number;
  /** Only in a balance from the server: the account has a standing order or a bill with a due date, perhaps yet to arrive. */
  hasTerms?: boolean;
};

type Counted = Pick<Entry, 'type' | 'amountPaise' | 'deleted'>;

export function duePaise(totals: Pick<Totals, 'givenPaise' | 'receivedPaise'>): number {
  return totals.givenPaise - totals.receivedPaise;
}

/** A customer with no entries may have no balance. */
export function dueIn(balances: ReadonlyMap<string, Totals> | null, customerId: string): number {
  const balance = balances?.get(customerId);
  return balance ? duePaise(balance) : 0;
}

/** Zero while the balance is not known, which must not be shown as settled. */
export function knownDuePaise({ balance }: { balance: Totals | null }): number {
  return balance ? duePaise(balance) : 0;
}

/** How much an entry adds to what its customer owes. */
export function effectPaise(entry: Counted): number {
  if (entry.deleted) return 0;
  return entry.type === 'expense' ? entry.amountPaise : -entry.amountPaise;
}

/** What the usual debtor owes: a customer the shop, or the shop a supplier. Below zero it is an advance. */
export function owedPaise(of: { balance: Totals | null; kind: CustomerKind }): number {
  return of.kind === 'supplier' ? 0 - knownDuePaise(of) : knownDuePaise(of);
}

export function emptyBalance(): Balance {
  return { givenPaise: 0, receivedPaise: 0, entries: 0, lastPayment: '', lastActivity: '', lastEntry: '', forms: {} };
}

/** Counts an entry into a balance's sums, or with `sign` -1 takes it out. */
export function countInSums(balance: Balance, entry: Entry, sign: 1 | -1): Form | null {
  if (entry.deleted) return null;
  balance[entry.type === 'expense' ? 'givenPaise' : 'receivedPaise'] += sign * entry.amountPaise;
  balance.entries += sign;
  if (entry.dueDate) balance.dueDates = (balance.dueDates ?? 0) + sign;
  const form = formOf(entry);
  if (balance.forms) balance.forms[form] = (balance.forms[form] ?? 0) + sign * entry.amountPaise;
  return form;
}

export type LastEntry = Pick<Entry, 'date' | 'createdAt' | 'amountPaise'> & { form: Form };

/** A bill and its payment are typed at one instant, and then the form decides: the bill sorts last. */
export function asLastEntry(entry: Entry, form = formOf(entry)): string {
  return [entry.date, entry.createdAt, form, entry.amountPaise].join(' ');
}

export function lastEntryOf({ lastEntry }: Balance): LastEntry | null {
  if (!lastEntry) return null;
  const [date = '', createdAt = '', form, paise] = lastEntry.split(' ');
  return { date, createdAt, form: form as Form, amountPaise: Number(paise) };
}

const RECEIPTS: Form[] = ['moneyIn', 'billPaid', 'purchaseRefunded', 'bouncedIn'];

export function countInBalance(balance: Balance, entry: Entry): void {
  const form = countInSums(balance, entry, 1);
  if (form && entry.createdAt > balance.lastActivity) balance.lastActivity = entry.createdAt;
  if (form && balance.lastEntry !== undefined) {
    const text = asLastEntry(entry, form);
    if (text > balance.lastEntry) balance.lastEntry = text;
  }
  if (!form || !RECEIPTS.includes(form)) return;
  const payment = `${entry.date} ${entry.createdAt}`;
  if (payment > balance.lastPayment) balance.lastPayment = payment;
}

export const hasPayments = ({ forms }: Balance) => !forms || RECEIPTS.some((form) => forms[form]);

/** The balance of two merged customers. */
export function joinBalances(a: Balance, b: Balance): Balance {
  const later = (one: string, other: string) => (one > other ? one : other);
  const forms = { ...a.forms };
  for (const [form, paise] of Object.entries(b.forms ?? {}) as [Form, number][])
    forms[form] = (forms[form] ?? 0) + paise;
  return {
    givenPaise: a.givenPaise + b.givenPaise,
    receivedPaise: a.receivedPaise + b.receivedPaise,
    entries: a.entries + b.entries,
    lastPayment: later(a.lastPayment, b.lastPayment),
    lastActivity: later(a.lastActivity, b.lastActivity),
    lastEntry: a.lastEntry === undefined || b.lastEntry === undefined ? undefined : later(a.lastEntry, b.lastEntry),
    forms,
    ...((a.dueDates || b.dueDates) && { dueDates: (a.dueDates ?? 0) + (b.dueDates ?? 0) }),
    ...((a.hasTerms || b.hasTerms) && { hasTerms: true }),
  };
}

export function isSameBalance(a: Balance | null, b: Balance | null): boolean {
  return a === b || (a?.lastEntry === b?.lastEntry && JSON.stringify(a) === JSON.stringify(b));
}
