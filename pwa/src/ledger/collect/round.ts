import { laterPaiseOf } from '../bills/month-bill';
import { reminderState, standingOf } from '../customers/customer-order';
import { addDays, monthOf } from '../dates';
import { knownDuePaise, type Balance } from '../entries/balance';
import { MEANINGS, type Meaning } from '../entries/meaning';
import { sumOf } from '../gst/tax';
import { setAside } from '../invoices/set-aside';
import type { Customer } from '../kinds/customer';
import { groupBy } from '../maps';
import type { EntrySummary } from '../search/index-filter';
import type { Maturity } from './due-dates';

/** In the order that the owner goes through them. `others` owe something, but it is not yet time to ask. */
export const ROUND_GROUPS = ['today', 'overdue', 'billed', 'silent', 'toPay', 'others'] as const;
export type RoundGroup = (typeof ROUND_GROUPS)[number];

/** The groups whom it is time to ask. */
export const ASKED_GROUPS = ['today', 'overdue', 'billed', 'silent'] as const satisfies RoundGroup[];

export const SILENT_DAYS = 30;

/** The first date that still counts as recent. */
const recentFrom = (today: string) => addDays(today, 1 - SILENT_DAYS);

/** The first date of which the round needs entries. */
export const roundFrom = (today: string) => [recentFrom(today), `${monthOf(today)}-01`].sort()[0]!;

type Debtor = Pick<Customer, 'id' | 'kind' | 'archived'> & {
  balance: Balance | null;
  remindOn: string;
  maturity?: Maturity;
  /** What is unpaid of a home's bill for last month, if it has taken more since. */
  billPaise?: number;
};

const waitingPaise = ({ maturity }: Debtor, before = '9999') =>
  sumOf(maturity?.waiting ?? [], ({ date, paise }) => (date < before ? paise : 0));

/**
 * What a reminder asks for: the balance, less what is not due yet. A home's agrees with its bill. Someone with nothing
 * due is reminded only by the owner's own choice, and so of the whole balance. The server has the same rule, and
 * `sync/contract/asking.json` holds the two together.
 */
export function askedPaiseOf(debtor: Debtor): number {
  return debtor.billPaise ?? (knownDuePaise(debtor) - waitingPaise(debtor) || knownDuePaise(debtor));
}

/** The part of a balance that a reminder leaves out because its day has not come. */
export const notDuePaiseOf = (debtor: Debtor) =>
  askedPaiseOf(debtor) < knownDuePaise(debtor) ? waitingPaise(debtor) : 0;

/**
 * The group that a reminder date puts someone in, once it has come. With nothing owed there is nothing to remind of.
 */
function reminderGroup(customer: Debtor, today: string): 'today' | 'overdue' | 'toPay' | null {
  const reminder = reminderState(customer.remindOn, today);
  if (customer.archived || !reminder || reminder === 'upcoming') return null;
  const standing = standingOf(knownDuePaise(customer), customer.kind);
  if (standing === 'toCollect') return reminder === 'today' ? 'today' : 'overdue';
  return standing === 'toPay' ? 'toPay' : null;
}

const sum = (entries: EntrySummary[]) => sumOf(entries, ({ amountPaise }) => amountPaise);

const sumOfMeaning = (entries: EntrySummary[], meaning: Meaning) =>
  sum(entries.filter((entry) => entry.meaning === meaning));

/** Money for what was bought that same day with no bill, or that was handed back, is no payment towards an old debt. */
function paidTowardsDebt(ofOneDay: EntrySummary[]): boolean {
  const sales = ofOneDay.filter(({ meaning }) => meaning === 'sale');
  const payments = ofOneDay.filter(({ meaning }) => meaning === 'payment');
  if ([sum(sales), sum(sales) + sumOfMeaning(ofOneDay, 'refund')].includes(sum(payments))) return false;
  const unpaid = sales.map(({ amountPaise }) => amountPaise);
  return payments.some(({ amountPaise }) => {
    const sale = unpaid.indexOf(amountPaise);
    if (sale >= 0) unpaid.splice(sale, 1);
    return sale < 0;
  });
}

const billOf = ({ paymentFor, invoiceId }: EntrySummary) => paymentFor || invoiceId || '';

/** Whether some of the due is older than `recent`, in which nothing was paid towards it. */
function isSilent(duePaise: number, recent: EntrySummary[]): boolean {
  if (recent.length === 0) return true;
  const standing = setAside(recent).filter(({ deleted }) => !deleted);
  const byBill = groupBy(standing, billOf);
  // A cancelled bill too, since its refund can leave a debt.
  const newBills = new Set(recent.filter(({ meaning }) => meaning === 'sale').map(billOf));
  const unbilled = byBill.get('') ?? [];
  if ([...groupBy(unbilled, ({ date }) => date).values()].some(paidTowardsDebt)) return false;
  // What was paid went for that day's purchases. A discount or a return goes to the oldest debt.
  let newPaise = sum(unbilled.filter(({ meaning }) => MEANINGS[meaning].type === 'expense'));
  newPaise -= sumOfMeaning(unbilled, 'payment');
  for (const [id, entries] of byBill) {
    if (id === '') continue;
    const billedOn = entries.find(({ meaning }) => meaning === 'sale')?.date ?? '';
    const later = entries.filter(({ date }) => date > billedOn);
    if (sumOfMeaning(later, 'payment') > sumOfMeaning(later, 'refund')) return false;
    const given = sum(entries.filter(({ meaning }) => MEANINGS[meaning].type === 'expense'));
    if (newBills.has(id)) newPaise += Math.max(given - (sum(entries) - given), 0);
  }
  return duePaise > newPaise;
}

const NONE: EntrySummary[] = [];

const largestFirst = (a: Debtor, b: Debtor) => Math.abs(askedPaiseOf(b)) - Math.abs(askedPaiseOf(a));

/** A home takes something every day and pays by the month, so what counts is what it owes from before this one. */
function unpaidBillPaise(home: Debtor, recent: EntrySummary[], today: string): number {
  const later = recent.filter(({ date }) => date > monthOf(today));
  return knownDuePaise(home) - laterPaiseOf(later) - waitingPaise(home, monthOf(today));
}

/** One that has no bill to pay, or has a debt whose own day has come, is asked for what is due as anyone is. */
function withBill<T extends Debtor>(home: T, recent: EntrySummary[], today: string): T {
  const billPaise = unpaidBillPaise(home, recent, today);
  const hasFallenDue = home.maturity?.overduePaise || home.maturity?.todayPaise;
  return billPaise > 0 && billPaise < knownDuePaise(home) && !hasFallenDue ? { ...home, billPaise } : home;
}

function groupOf(customer: Debtor, recent: EntrySummary[], today: string, isHome: boolean): RoundGroup | null {
  const reminded = reminderGroup(customer, today);
  if (reminded || knownDuePaise(customer) <= 0) return reminded;
  // A reminder date that is still to come is a promise, and stands over any due date.
  if (customer.kind !== 'customer' || customer.remindOn !== '') return 'others';
  const { overduePaise, todayPaise } = customer.maturity ?? {};
  if (overduePaise || todayPaise) return overduePaise ? 'overdue' : 'today';
  if (isHome) return unpaidBillPaise(customer, recent, today) > 0 ? 'billed' : 'others';
  if (waitingPaise(customer) === knownDuePaise(customer)) return 'others';
  // Nobody is silent about a debt whose day has not come. The recent ones are excused already.
  return isSilent(knownDuePaise(customer) - waitingPaise(customer, recentFrom(today)), recent) ? 'silent' : 'others';
}

/**
 * Whom to ask or pay, the largest sum first in each group. `recent` has every entry since `roundFrom`, deleted or not.
 * `homes` are the ids of those who get deliveries, or lately did. Those who have `left` have no next bill to wait for.
 */
export function arrangeRound<T extends Debtor>(
  customers: T[],
  recent: EntrySummary[],
  today: string,
  homes: ReadonlySet<string> = new Set(),
  left: ReadonlySet<string> = new Set(),
): Record<RoundGroup, T[]> {
  const from = recentFrom(today);
  const counted = recent.filter(({ date, customerId }) => date >= from || homes.has(customerId));
  const recentOf = groupBy(counted, ({ customerId }) => customerId);
  const round: Record<RoundGroup, T[]> = { today: [], overdue: [], billed: [], silent: [], toPay: [], others: [] };
  for (const customer of customers) {
    const own = recentOf.get(customer.id) ?? NONE;
    const isHome = homes.has(customer.id);
    const group = !customer.archived && groupOf(customer, own, today, isHome);
    if (group) round[group].push(isHome && !left.has(customer.id) ? withBill(customer, own, today) : customer);
  }
  for (const group of ROUND_GROUPS) round[group].sort(largestFirst);
  return round;
}
