// Rent or a fee is owed from its own day, and does not wait for the month's bill as milk does.
import { laterPaiseOf } from '../bills/month-bill';
import { lastDayOf } from '../bills/months';
import { addDays, monthOf } from '../dates';
import { sumOf } from '../gst/tax';
import { paidAtOnce } from '../invoices/set-aside';
import type { Entry } from '../kinds/entry';
import type { EntrySummary } from '../search/index-filter';
import type { Maturity } from './due-dates';

type Account = {
  duePaise: number;
  maturity?: Maturity;
  /** Its entries from the month's first day on. */
  thisMonth: EntrySummary[];
  /** This month's fixed charges whose day has passed, oldest first. */
  charges: Pick<Entry, 'date' | 'createdAt' | 'amountPaise'>[];
  /** With no deliveries to come, nothing waits for a next bill. */
  hasLeft: boolean;
};

/** The bill leaves out the money that was handed over for a charge on its own day, so that charge must go too. */
function notPaidAtOnce({ thisMonth, charges }: Account) {
  const paid = paidAtOnce(thisMonth).flatMap(([, sales]) => sales);
  return charges.filter(({ date, createdAt, amountPaise }) => {
    const typedAt = Date.parse(createdAt);
    const at = paid.findIndex(
      (sale) => sale.date === date && sale.typedAt === typedAt && sale.amountPaise === amountPaise,
    );
    if (at >= 0) paid.splice(at, 1);
    return at < 0;
  });
}

/**
 * For a home with no credit days, which would give each charge a due date. Payments go to last month's bill and to these
 * charges before anything else that was taken this month, and that waits for the next bill.
 */
export function withFixedCharges(account: Account, today: string): Maturity | undefined {
  const { duePaise, maturity, thisMonth } = account;
  const charges = notPaidAtOnce(account);
  if (charges.length === 0 || maturity?.overduePaise || maturity?.todayPaise) return maturity;
  const month = monthOf(today);
  const earlier = (maturity?.waiting ?? []).filter(({ date }) => date < month);
  const billPaise = duePaise - laterPaiseOf(thisMonth) - sumOf(earlier, ({ paise }) => paise);
  let unpaidPaise = billPaise;
  const firstUnpaid = charges.find(({ amountPaise }) => (unpaidPaise += amountPaise) > 0);
  const overduePaise = Math.min(billPaise + sumOf(charges, ({ amountPaise }) => amountPaise), duePaise);
  if (!firstUnpaid || overduePaise <= 0) return maturity;
  const overdue = { overdueSince: firstUnpaid.date, todayPaise: 0 };
  if (account.hasLeft) {
    const { waiting = [], nextDue = '' } = maturity ?? {};
    return { ...overdue, overduePaise: duePaise - sumOf(waiting, ({ paise }) => paise), waiting, nextDue };
  }
  const waiting = overduePaise < duePaise ? [{ date: today, paise: duePaise - overduePaise }] : [];
  const nextDue = waiting.length > 0 ? addDays(lastDayOf(month), 1) : '';
  return { ...overdue, overduePaise, waiting, nextDue };
}
