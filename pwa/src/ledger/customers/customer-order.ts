import { knownDuePaise, type Balance } from '../entries/balance';
import type { Customer, CustomerKind } from '../kinds/customer';

export const SORTS = ['default', 'lastPayment', 'latestActivity', 'dueAmount', 'name'] as const;
export const REMINDER_STATES = ['today', 'pending', 'upcoming'] as const;

export type Sort = (typeof SORTS)[number];
export type ReminderState = (typeof REMINDER_STATES)[number];

export interface CustomerFilter {
  sortBy: Sort;
  reminderDates: ReminderState[];
  show: 'all' | CustomerKind | 'archived';
}

export const NO_FILTER: CustomerFilter = { sortBy: 'default', reminderDates: [], show: 'all' };

type Listed = Customer & { balance: Balance | null; remindOn: string };

export function reminderState(reminderDate: string, today: string): ReminderState | null {
  if (reminderDate === '') return null;
  if (reminderDate === today) return 'today';
  return reminderDate < today ? 'pending' : 'upcoming';
}

// Made when first needed: the first collator in a page is slow enough to show in the app's start.
let collator: Intl.Collator | undefined;
const names = () => (collator ??= new Intl.Collator('en-IN', { sensitivity: 'base', numeric: true }));
const latestFirst = (a = '', b = '') => Number(a < b) - Number(a > b);

/** What the shop must pay a supplier is as due as what it must collect. Only an advance counts below nothing. */
const pressingPaise = (one: Listed) => (one.kind === 'supplier' ? Math.abs(knownDuePaise(one)) : knownDuePaise(one));

const ORDER: Record<Sort, (a: Listed, b: Listed) => number> = {
  default: () => 0,
  lastPayment: (a, b) => latestFirst(a.balance?.lastPayment, b.balance?.lastPayment),
  latestActivity: (a, b) => latestFirst(a.balance?.lastActivity, b.balance?.lastActivity),
  dueAmount: (a, b) => pressingPaise(b) - pressingPaise(a),
  name: (a, b) => names().compare(a.name, b.name),
};

/** The customers that the filter lets through, in its order. Ties keep the order given. */
export function arrangeCustomers<T extends Listed>(
  customers: readonly T[],
  filter: CustomerFilter,
  today: string,
): T[] {
  const { show, reminderDates, sortBy } = filter;
  const shown = ({ archived, kind }: T) => (archived ? show === 'archived' : show === 'all' || show === kind);
  const reminded = ({ remindOn }: T) =>
    reminderDates.length === 0 || reminderDates.some((state) => state === reminderState(remindOn, today));
  return customers.filter((customer) => shown(customer) && reminded(customer)).sort(ORDER[sortBy]);
}

export type Standing = 'toCollect' | 'advance' | 'toPay' | 'settled';

/** What a balance means, so that no screen shows a bare minus sign. */
export function standingOf(dueAmountPaise: number, kind: CustomerKind): Standing {
  if (dueAmountPaise === 0) return 'settled';
  if (dueAmountPaise > 0) return 'toCollect';
  return kind === 'supplier' ? 'toPay' : 'advance';
}

/** The balances added up by what they mean, or null while any is unknown: a partial sum would mislead. */
export function sumByStanding(customers: readonly Listed[]): Record<Standing, number> | null {
  const sums = { toCollect: 0, advance: 0, toPay: 0, settled: 0 };
  for (const customer of customers) {
    if (!customer.balance) return null;
    sums[standingOf(knownDuePaise(customer), customer.kind)] += Math.abs(knownDuePaise(customer));
  }
  return sums;
}
